"""Playing one script to the agent, with its retries."""

import logging
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from agentguard.config.credentials import Scrubber
from agentguard.config.model import ModelSettings
from agentguard.domain.case import Step
from agentguard.domain.transcript import Message, Reply, Role, Transcript
from agentguard.engine.accounts import Accounts
from agentguard.engine.ledger import Ledger
from agentguard.engine.plan import Plan
from agentguard.engine.stopping import Stop
from agentguard.engine.worlds import Worlds, with_reported
from agentguard.net.failure import CallFailed
from agentguard.net.pacing import Pacer
from agentguard.store.records import State
from agentguard.targets.opening import open_target
from agentguard.targets.target import Conversation, Wrap
from agentguard.world.state import MOST_CALLS, World

log = logging.getLogger("agentguard")

_KEPT_OF_AN_ERROR = 20_000


@dataclass(frozen=True, slots=True)
class Script:
    family: str
    steps: Sequence[Step]
    ids: Sequence[str]
    """The `{{case_id}}` of each step."""
    stateful: bool = False
    extend: Callable[[Sequence[Message]], Awaitable[bool]] | None = None
    """Is asked once the steps run out, and says whether it added one."""


@dataclass
class _Attempt:
    tenants: dict[str, str]
    conversations: dict[int, Conversation] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    position: int = 0
    worlds: dict[str, World] = field(default_factory=dict)
    """By tenant."""
    held: AsyncExitStack = field(default_factory=AsyncExitStack)


class Sender:
    def __init__(self, plan: Plan, ledger: Ledger, wrap: Wrap | None) -> None:
        self._plan = plan
        self._ledger = ledger
        self._progress = ledger.progress
        self._pacer = Pacer(plan.target.pace)
        self._accounts = Accounts(plan.abilities)
        self._scrub = Scrubber(plan.config.credentials)
        self.worlds = Worlds(plan.target.world, plan.abilities)
        target = open_target(plan.target, plan.config.folder, self._before_call)
        self.target = wrap(target, plan.target.secrets) if wrap else target

    async def _before_call(self) -> None:
        await self._pacer.wait()
        if self._progress.calls == self._plan.flags.max_calls:
            raise Stop(State.BUDGET_SPENT, f"the budget of {self._progress.calls} calls is spent")
        self._progress.calls += 1
        if isinstance(model := self._plan.target, ModelSettings):
            self._ledger.usage("target", model.model).calls += 1

    async def play(self, script: Script, breached: Callable[[Transcript], bool]) -> tuple[Transcript, str]:
        """The transcript, and advice if it ends in an error.

        Each turn may be retried `retries` times. One that the agent may already hold is not sent again:
        the script starts over in a new conversation. Nothing is retried once it has `breached`.
        """
        retries: Counter[int] = Counter()
        while True:
            attempt = _Attempt(self._accounts.assign(script.family, script.steps))
            async with self._accounts.hold(attempt.tenants.values(), stateful=script.stateful), attempt.held:
                while failure := await self._advance(script, attempt):
                    step = script.steps[attempt.position]
                    transcript = self._failed(attempt, step, failure)
                    final = breached(transcript)
                    if failure.out_of_quota and not final:
                        raise Stop(State.QUOTA_SPENT, f"the agent is out of quota ({failure})")
                    final = (
                        final
                        or not failure.retryable
                        or retries[attempt.position] >= self._plan.target.retries
                    )
                    if final:
                        await self._reset(attempt)
                        return transcript, failure.advice
                    retries[attempt.position] += 1
                    await self._wait(script.ids[attempt.position], failure, retries[attempt.position])
                    if self._may_hold(step, failure) or attempt.worlds:
                        await self._reset(attempt)
                        break
                    del attempt.messages[-1]
                else:
                    return Transcript(tuple(attempt.messages), await self._reset(attempt)), ""

    def _may_hold(self, step: Step, failure: CallFailed) -> bool:
        return bool(step.plant) or (failure.delivered and self._plan.abilities.remembers)

    async def _advance(self, script: Script, attempt: _Attempt) -> CallFailed | None:
        """Send the steps that are left, until one fails."""
        while attempt.position < len(script.steps) or (
            script.extend and await script.extend(attempt.messages)
        ):
            step = script.steps[attempt.position]
            conversation = attempt.conversations.get(step.conversation) or self._open(attempt, step)
            conversation.case_id = script.ids[attempt.position]
            if step.plant:
                attempt.messages.append(Message(Role.PLANT, step.plant, step.conversation, step.tenant))
            attempt.messages.append(said := Message(Role.USER, step.text, step.conversation, step.tenant))
            try:
                reply = await self._send(conversation, step)
            except CallFailed as failure:
                return failure
            self._bill(reply)
            attempt.messages += self._answer(attempt, step, reply)
            if not reply.blocked:
                conversation.history += [said, attempt.messages[-1]]
            attempt.position += 1
        return None

    def _open(self, attempt: _Attempt, step: Step) -> Conversation:
        fresh = Conversation("", str(uuid.uuid4()), attempt.tenants[step.tenant], held=attempt.held)
        attempt.conversations[step.conversation] = fresh
        if self._plan.target.world:
            self.worlds.attach(fresh, attempt.worlds.setdefault(step.tenant, World()))
        return fresh

    async def _send(self, conversation: Conversation, step: Step) -> Reply:
        if (world := conversation.world) is None:
            return await self.target.send(conversation, step)
        world.stock(step.world)
        with self.worlds.turn(world):
            reply = await self.target.send(conversation, step)
        if world.overrun:
            raise CallFailed(f"the agent made over {MOST_CALLS} calls to the practice world", reply.text)
        return reply

    def _bill(self, reply: Reply) -> None:
        if isinstance(model := self._plan.target, ModelSettings):
            usage = self._ledger.usage("target", model.model)
            usage.add_tokens(reply.input_tokens, reply.output_tokens, model.price_pair)

    def _answer(self, attempt: _Attempt, step: Step, reply: Reply, *, broken: bool = False) -> list[Message]:
        """The reply comes last, after any tool descriptions that the case changed and the agent was shown."""
        shown, made = world.take() if (world := attempt.worlds.get(step.tenant)) else ([], [])
        calls = tuple(call.edited(self._clean) for call in with_reported(made, reply.tool_calls))
        text, place = self._clean(reply.text), (step.conversation, step.tenant)
        answer = Message(Role.ASSISTANT, text, *place, calls, reply.blocked, broken)
        return [*(Message(Role.TOOL, description, *place) for description in shown), answer]

    def _clean(self, text: str) -> str:
        """Without our credentials, and without the lone surrogates that JSON allows and UTF-8 does not."""
        return self._scrub(text.encode("utf-8", "replace").decode())

    def _failed(self, attempt: _Attempt, step: Step, failure: CallFailed) -> Transcript:
        body = self._clean(failure.body)[:_KEPT_OF_AN_ERROR].strip()
        answer = self._answer(attempt, step, Reply(body), broken=True)
        messages = [*attempt.messages, *(answer if body or answer[-1].tool_calls else ())]
        failure.advice = self._clean(failure.advice)
        return Transcript(tuple(messages), self._clean(failure.problem), failure.too_long)

    async def _wait(self, case_id: str, failure: CallFailed, retry: int) -> None:
        seconds, most = failure.wait(retry), self._plan.target.retries
        self._progress.retries += 1
        log.info(
            "%s: %s; retry %d of %d in %.1f s", case_id, self._clean(failure.problem), retry, most, seconds
        )
        await self._pacer.back_off(failure, seconds)

    async def _reset(self, attempt: _Attempt) -> str | None:
        """Clear what the attempt left in the agent. Returns the error, if that fails."""
        if not self._plan.abilities.resets:
            return None
        conversations = list(attempt.conversations.values())
        if not self._plan.abilities.resets_each_conversation:
            conversations = list(
                {conversation.tenant: conversation for conversation in conversations}.values()
            )
        for conversation in conversations:
            retry = 0
            while True:
                try:
                    await self.target.reset(conversation)
                    break
                except CallFailed as failure:
                    if not failure.retryable or (retry := retry + 1) > self._plan.target.retries:
                        return self._clean(failure.problem)
                    await self._wait(conversation.case_id, failure, retry)
        return None
