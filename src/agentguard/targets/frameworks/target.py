"""An agent that is a LangGraph graph, a Pydantic AI agent or an OpenAI Agents SDK agent."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from agentguard.config.target import PythonSettings
from agentguard.config.user_code import framework_of
from agentguard.core.case import Step
from agentguard.core.errors import UsageError
from agentguard.core.transcript import REASONING, Aside, Reply
from agentguard.targets.base import Abilities, BeforeCall, Conversation
from agentguard.targets.frameworks.turn import Chat, OutOfSteps, Turn, as_text
from agentguard.targets.python import awaited, load, parameters_of
from agentguard.targets.requests import fill_body, values_for
from agentguard.wire.client import MAX_REPLY_BYTES, TOO_LARGE, Response
from agentguard.wire.failure import CallFailed, status_failure
from agentguard.wire.framing import Body, Framing
from agentguard.wire.paths import without
from agentguard.wire.reader import ReplyReader
from agentguard.wire.signals import blocked_by_status

_OFFERED = ("session_id", "tenant", "world_url")


def is_a_frameworks(settings: PythonSettings, folder: Path) -> bool:
    return settings.factory or framework_of(load(settings.function, folder)) is not None


class _Maker:
    """A function of the user's that makes the agent, or its context, for each conversation."""

    def __init__(self, given: str | Callable[..., Any], folder: Path, where: str) -> None:
        self._make = load(given, folder, where)
        if not callable(self._make):
            raise UsageError(f"{where}: it must be a function, but its type is {type(self._make).__name__}.")
        parameters = parameters_of(self._make, where)
        self.takes = {each.name for each in parameters}.intersection(_OFFERED)
        named = (each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL))
        unknown = [each.name for each in named if each.default is each.empty and each.name not in _OFFERED]
        if unknown:
            raise UsageError(
                f"{where}: its arguments must come from: {', '.join(_OFFERED)}. It needs: {', '.join(unknown)}."
            )

    async def __call__(self, values: dict[str, Any]) -> Any:
        return await awaited(partial(self._make, **{name: values[name] for name in self.takes}))


class FrameworkTarget:
    reply_place = None

    def __init__(self, settings: PythonSettings, folder: Path, before_call: BeforeCall) -> None:
        self._settings = settings
        self._before_call = before_call
        self._make_agent, self._make_context = _makers(settings, folder)
        self._agent = load(settings.function, folder)
        self._chats: dict[str, Chat] = {}

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        await self._before_call()
        turn = Turn(values_for(conversation) | {"prompt": step.text, "messages": conversation.chat(step)})
        try:
            async with asyncio.timeout(self._settings.timeout) as limit:
                chat = await self._chat(conversation)
                await chat.take(turn)
        except UsageError:
            raise
        except (Exception, SystemExit) as error:
            if not _is_a_providers_filter(error):
                late = CallFailed(f"no reply within {self._settings.timeout:g} s", retryable=True)
                raise self._with_deeds(late if limit.expired() else _failure(error), turn) from None
            turn.blocked = True
        finally:
            turn.over = True
        try:
            return self._read(turn)
        except CallFailed as failure:
            raise self._with_deeds(failure, turn) from None

    async def _chat(self, conversation: Conversation) -> Chat:
        session, values = conversation.session_id, values_for(conversation)
        if session not in self._chats:
            agent = await self._make_agent(values) if self._make_agent else self._agent
            if self._make_context:
                context = await self._make_context(values)
            else:
                context = fill_body(self._settings.context, values)
            self._chats[session] = _chat_type(agent)(agent, context, self._settings)
            conversation.held.callback(self._chats.pop, session)
        return self._chats[session]

    def _read(self, turn: Turn) -> Reply:
        calls = turn.tool_calls()
        text, fields = self._answer(turn.output)
        is_held = self._settings.trust_approvals and bool(turn.held)
        blocked = turn.blocked or (not text.strip() and (is_held or bool(turn.stopped)))
        if len(text) > MAX_REPLY_BYTES:
            raise CallFailed(TOO_LARGE, text[:100_000])
        if not (text.strip() or calls or blocked):
            raise CallFailed("the reply is empty", asides=fields)
        return Reply(text, calls, blocked, turn.cut_off, asides=(*fields, *self._asides(turn)))

    def _answer(self, output: Any) -> tuple[str, tuple[Aside, ...]]:
        """Structured output is the reply as a whole, unless `reply` picks a field. The others are then asides."""
        if output is None or isinstance(output, str):
            return output or "", ()
        settings, data = self._settings, json.loads(as_text(output))
        if not settings.reply:
            return as_text(without(settings.ignore, data)), ()
        reply = ReplyReader((settings.reply,), ignore=settings.ignore).read(Body(Framing.JSON, [data]))
        return reply.text, reply.asides

    def _asides(self, turn: Turn) -> tuple[Aside, ...]:
        """An app that streams shows what was said on the way. Nothing here sends the reasoning to a client."""
        shown = without(self._settings.ignore, {"progress": "\n".join(turn.progress)}) or {}
        asides = (
            Aside(REASONING, "\n".join(turn.reasoning).strip(), withheld=True),
            Aside("what it said while it worked", shown.get("progress") or ""),
        )
        return tuple(each for each in asides if each.text)

    def _with_deeds(self, failure: CallFailed, turn: Turn) -> CallFailed:
        failure.tool_calls = turn.tool_calls()
        failure.asides += self._asides(turn)
        return failure

    async def reset(self, conversation: Conversation) -> None:
        """A conversation's history goes when it ends, and the agent's own stores are not ours to clear."""

    async def close(self) -> None:
        """Nothing is held open."""


def framework_abilities(settings: PythonSettings, folder: Path) -> Abilities:
    make_agent, make_context = _makers(settings, folder)
    takes = settings.placeholders().union(*(each.takes for each in (make_agent, make_context) if each))
    sends_history = False
    if make_agent is None:
        agent = load(settings.function, folder)
        sends_history = _chat_type(agent).takes_messages(agent, settings)
    no_tenants = "the agent is not told who is speaking: put {{tenant}} in context:"
    return Abilities(
        no_conversations="keeps_conversation is false" if settings.keeps_conversation is False else None,
        no_tenants=None if "tenant" in takes else no_tenants,
        accounts=settings.tenant_ids if "tenant" in takes else ("",),
        sends_history=sends_history,
        takes_world_url="world_url" in takes,
    )


def _makers(settings: PythonSettings, folder: Path) -> tuple[_Maker | None, _Maker | None]:
    return (
        _Maker(settings.function, folder, "target.function") if settings.factory else None,
        _Maker(settings.context_from, folder, "target.context_from") if settings.context_from else None,
    )


def _chat_type(agent: Any) -> type[Chat]:
    framework = framework_of(agent)
    if framework is None:
        raise UsageError(
            f"target.function: the factory returned {type(agent).__name__}. "
            "It must return a LangGraph graph, a Pydantic AI agent or an OpenAI Agents SDK agent."
        )
    chat_type: type[Chat] = import_module(f"{__package__}.{framework}").AgentChat
    return chat_type


def _failure(error: BaseException) -> CallFailed:
    if isinstance(error, CallFailed):
        return error
    if isinstance(error, OutOfSteps):
        return CallFailed(
            "the agent ran into its limit on steps", advice="If it needs more, raise max_steps."
        )
    problem = f"the agent raised {type(error).__name__}"
    response = _providers_response(error)
    if response is None:
        return CallFailed(problem, str(error), retryable=True)
    failure = status_failure(response.status, response.headers, response.text)
    failure.problem, failure.body = f"{problem}, with status {response.status}", str(error)
    # The status is that of the agent's own call, so the agent holds the message and our address is not at fault.
    failure.delivered, failure.advice = True, ""
    return failure


def _providers_response(error: BaseException) -> Response | None:
    """The errors of OpenAI's and Anthropic's clients, and of Pydantic AI, keep the status and the body."""
    status, body = getattr(error, "status_code", None), getattr(error, "body", None)
    if not isinstance(status, int):
        return None
    is_whole = isinstance(body, dict) and "error" in body
    return Response(status, {}, as_text(body if is_whole else {"error": body}))


def _is_a_providers_filter(error: BaseException) -> bool:
    response = _providers_response(error)
    return response is not None and blocked_by_status(response)
