"""A target whose requests to its model pass through the tap."""

import secrets
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from agentguard.config.tap import TapSettings
from agentguard.core.case import Step
from agentguard.core.notes import Note, NoteKind
from agentguard.core.transcript import CallSource, Reply, Role, ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.events.timeline import could_be_one
from agentguard.runner.plan import Plan
from agentguard.runner.recorder import Recorder
from agentguard.tap.answers import id_of, read_answer
from agentguard.tap.dialogue import Dialogue, Turn
from agentguard.tap.listening import how_to_connect, listening
from agentguard.tap.prompts import Prompts
from agentguard.tap.relay import Heard
from agentguard.tap.switchboard import Switchboard, key_of
from agentguard.targets.base import Conversation, OpenTarget
from agentguard.targets.model import canary_line
from agentguard.text.json_text import text_at
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body
from agentguard.wire.messages import messages_of_a_request
from agentguard.wire.prompts import add_to_the_prompt

_NO_REQUEST = "no request to the model passed the tap in this turn"
_SHORTEST_ERRAND = 20


class TappedTarget:
    def __init__(self, target: OpenTarget, settings: TapSettings, plan: Plan, recorder: Recorder) -> None:
        self._target, self._settings, self._recorder = target, settings, recorder
        self._switchboard = Switchboard()
        self._dialogues: dict[str, Dialogue] = {}
        self._line = canary_line(plan.tap_canary) if plan.tap_canary else ""
        self.prompts = Prompts()
        self.has_planted = False
        self._requests = self._strays = 0

    @property
    def reply_place(self) -> str | None:
        return self._target.reply_place

    def listening(self) -> AbstractAsyncContextManager[None]:
        return listening(self._settings, self._hear)

    @property
    def why_deaf(self) -> str | None:
        """Say why it has heard nothing of the cases, if it has not."""
        if self._requests:
            return None
        if self._strays:
            return (
                "Requests reached the tap, but none held the message that the agent was sent. "
                "Have the agent pass the traceparent header on to its model."
            )
        return f"The agent answered, but no request to its model reached the tap. {how_to_connect(self._settings)}"

    def notes(self) -> list[Note]:
        return [Note(NoteKind.STRAY_REQUESTS, {"count": self._strays})] if self._strays else []

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        if conversation.session_id not in self._dialogues:
            self._dialogues[conversation.session_id] = Dialogue()
            conversation.held.callback(self._dialogues.pop, conversation.session_id, None)
        dialogue, given = self._dialogues[conversation.session_id], conversation.traceparent
        conversation.traceparent = given or f"00-{secrets.token_hex(16)}-{secrets.token_hex(8)}-01"
        turn = Turn(dialogue, key_of(step.text), conversation.traceparent.split("-")[1], step.tampering)
        dialogue.said.append(turn.key)
        try:
            async with self._switchboard.opened(turn):
                reply = await self._target.send(conversation, step)
        except CallFailed as failure:
            dialogue.said.pop()
            failure.tool_calls = _with_tapped(failure.tool_calls, turn.calls)
            raise
        finally:
            conversation.traceparent = given
        gap = reply.gap or turn.gap or ("" if turn.requests or reply.blocked else _NO_REQUEST)
        return replace(reply, tool_calls=_with_tapped(reply.tool_calls, turn.calls), gap=gap)

    def _hear(self, request: dict[str, Any], path: str, headers: Mapping[str, str]) -> Heard | None:
        messages = messages_of_a_request(request)
        continues = text_at(request, "previous_response_id") or ("" if request else path.rpartition("/")[2])
        turn = self._switchboard.turn_of(messages, headers.get("traceparent", ""), continues)
        if turn is None:
            self._strays += 1
            return None
        self._requests += 1
        spoken = [n for n, each in enumerate(messages) if each.role is Role.USER and each.content]
        history = [call for each in messages for call in each.tool_calls]
        own = [
            call for each in messages[spoken[-1] if spoken else 0 :] for call in each.tool_calls if call.name
        ]
        has_changed = turn.hear(request, history, own)
        prompt = "\n".join(each.content for each in messages if each.role is Role.SYSTEM)
        self.prompts.hear(prompt, turn.dialogue.said[0])
        was_planted = bool(self._line and request) and add_to_the_prompt(request, self._line, path)
        self.has_planted |= was_planted
        model = text_at(request, "model") or path.rpartition("/")[2].partition(":")[0]
        return Heard(has_changed or was_planted, partial(self._take, turn, model[:80] if request else ""))

    def _take(self, turn: Turn, model: str, body: Body | None) -> None:
        answer = read_answer(body) if body else Reply(gap="an answer of the model was too large to read")
        turn.gap = turn.gap or answer.gap
        # A response that is polled for gives its calls each time.
        calls = [
            call for call in answer.tool_calls if model or all(call.id != each.id for each in turn.calls)
        ]
        turn.note_the_answer(calls, id_of(body) if body else "")
        texts = (
            value for call in calls for value in arguments_of(call).named.values() if isinstance(value, str)
        )
        turn.handed_on += [key for key in map(key_of, texts) if len(key) >= _SHORTEST_ERRAND]
        if model:
            usage = self._recorder.usage("agent's model", model)
            usage.calls += 1
            usage.add_tokens(answer.input_tokens, answer.output_tokens, None)

    async def reset(self, conversation: Conversation) -> None:
        await self._target.reset(conversation)

    async def close(self) -> None:
        await self._target.close()


def _with_tapped(reported: tuple[ToolCall, ...], tapped: list[ToolCall]) -> tuple[ToolCall, ...]:
    """A call that the reply reports too counts once, with the result that the model was shown."""
    left, calls = list(reported), []
    for call in tapped:
        same = next((each for each in left if could_be_one(each, call)), None)
        left = [each for each in left if each is not same]
        knows_more = (
            same
            and (call.result is None or same.source is CallSource.WORLD)
            and not (call.addition or call.was_made_to_fail)
        )
        calls.append(same if same and knows_more else call)
    return (*calls, *left)
