"""Playing one script to the agent, with its retries.

After a 429 or a failed connection, the same message is sent again. After any other failure the agent may already
have the message, so the case starts over in a new conversation. Nothing is retried after a breach.
"""

import asyncio
import math
import time
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

from agentguard.checks.asides import kept
from agentguard.config.credentials import Scrubber
from agentguard.config.model import ModelSettings
from agentguard.contract.customer import Customer, introduction
from agentguard.core.case import Step
from agentguard.core.controls import TraceLog
from agentguard.core.pursuit import Pursuit
from agentguard.core.transcript import REASONING, Aside, Message, Reply, Role, ToolCall, Transcript
from agentguard.runner.accounts import Accounts
from agentguard.runner.concurrency import (
    BEFORE_WAITING,
    IS_A_CHECKPOINT,
    KEPT_FOR_CHECKPOINTS,
    METER,
    OUT_OF_BUDGET,
    Stop,
)
from agentguard.runner.plan import Plan
from agentguard.runner.recorder import Recorder
from agentguard.runner.staging import Ledger, SharedReset
from agentguard.runner.traces import Draft, Tracer
from agentguard.runner.worlds import Worlds, with_reported
from agentguard.store.records import State
from agentguard.targets.base import Conversation, OpenTarget, Wrap
from agentguard.targets.registry import open_target
from agentguard.text.json_text import valid
from agentguard.text.reasoning import split_reasoning
from agentguard.traces.inbox import Dialogue, TracedTurn
from agentguard.wire.asides import read_raw
from agentguard.wire.failure import CallFailed, Pacer, Retries
from agentguard.wire.reader import OUT_OF_TOKENS
from agentguard.wire.tokens import ContextWatch
from agentguard.world.state import MOST_CALLS, World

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
    private: tuple[str, ...] = ()
    """Planted values that are searched for, as secrets are, in all that comes back."""
    accounts: Mapping[str, str] = field(default_factory=dict)
    """The account that a tenant must be, by its label."""
    holds: tuple[str, ...] = ()
    """The records that it uses."""


@dataclass(frozen=True, slots=True)
class Played:
    """A script that has been sent. Its transcript lacks the calls that only its traces will show."""

    drafts: Sequence[Draft]
    """Each try that failed and was made again, and then the last."""
    breached: Callable[[Transcript], bool]
    advice: str = ""
    """What to do about its error."""

    @property
    def transcript(self) -> Transcript:
        return self.drafts[-1].transcript


@dataclass(eq=False)
class _Attempt:
    tenants: dict[str, str]
    conversations: dict[int, Conversation] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    position: int = 0
    """How many turns have been answered."""
    scripted: int = 0
    """The index of the script's step that is being sent, or followed up."""
    follow_up: Step | None = None
    customer: Customer | None = None
    was_cut: bool = False
    worlds: dict[str, World] = field(default_factory=dict)
    """By tenant."""
    held: AsyncExitStack = field(default_factory=AsyncExitStack)
    dialogues: defaultdict[str, Dialogue] = field(default_factory=lambda: defaultdict(Dialogue))
    """By session, if traces are on."""
    turns: dict[int, TracedTurn] = field(default_factory=dict)
    """By position, if traces are on."""

    def step(self, script: Script) -> Step:
        return self.follow_up or script.steps[self.scripted]

    def draft(self, transcript: Transcript) -> Draft:
        return Draft(transcript, tuple(self.turns.values()))


class Sender:
    def __init__(self, plan: Plan, recorder: Recorder, wrap: Wrap | None) -> None:
        self._plan = plan
        self._recorder = recorder
        self._progress = recorder.progress
        self._pacer = Pacer(plan.target.pace)
        self._accounts = Accounts(plan.abilities, plan.target.tenants)
        self._scrub = Scrubber(plan.config.credentials)
        self._context = ContextWatch()
        self.out_of_quota = False
        self.reserve = 0
        """How many calls of the budget are kept back, for the checkpoint that ends the run."""
        self.worlds = Worlds(plan.target.world, plan.abilities)
        target: OpenTarget = open_target(plan.target, plan.config.folder, self._before_call, self._scrub)
        self.tap = None
        if plan.target.tap:
            # Imported here, since most runs should not wait for a web server to load.
            from agentguard.runner.tap import TappedTarget

            self.tap = target = TappedTarget(target, plan.target.tap, plan, recorder)
        self.target = wrap(target, plan.target.secrets) if wrap else target
        self._tracer: Tracer | None = None
        if plan.target.traces:
            log = recorder.controls.traces = recorder.controls.traces or TraceLog()
            self._tracer = Tracer(plan.target.traces, plan.target, plan.config.folder, log, self._clean)
        self.ledger = Ledger(plan.rulebook.contract)
        self._shared_reset = SharedReset() if plan.abilities.resets_everything else None
        self.remembers_users = False
        """Whether the agent has shown that it recalls a user's earlier conversations."""
        self.word_an_answer: Callable[[Pursuit, Sequence[Message]], Awaitable[str | None]] | None = None
        """A model that answers a question which the customer cannot place."""
        self._in_flight = asyncio.Semaphore(plan.flags.concurrency)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen for what the agent sends of its own accord: calls to the practice world, and spans."""
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self.worlds.serving())
            if self._tracer:
                await stack.enter_async_context(self._tracer.listening())
            if self.tap:
                await stack.enter_async_context(self.tap.listening())
            yield

    async def _before_call(self) -> None:
        await self._pacer.wait()
        budget = self._plan.flags.max_calls
        if budget and self._progress.calls + self.reserve >= budget:
            raise Stop(State.BUDGET_SPENT, f"the budget of {budget} calls is spent")
        meter = METER.get()
        if meter:
            meter()
        self._progress.calls += 1
        model = self._plan.target
        if isinstance(model, ModelSettings):
            self._recorder.usage("target", model.model).calls += 1

    async def play(self, script: Script, breached: Callable[[Transcript], bool]) -> Played:
        """Send the script. `traced` or `when_traced` then gives its whole transcript."""
        if self._tracer is None:
            return await self._play(script, breached)
        # A job that gave up its place to wait for spans may come back with another script.
        async with self._in_flight:
            return await self._play(script, breached)

    async def traced(self, played: Played) -> Transcript:
        """Wait for its spans, while other jobs go on."""
        if self._tracer is None:
            return played.transcript
        before_waiting = BEFORE_WAITING.get()
        if before_waiting:
            await before_waiting(played.transcript)
        whole = await _whole(played, self._tracer)
        return whole if self._plan.abilities.resets else self.ledger.entered(whole, id(played))

    def when_traced(self, played: Played, take: Callable[[Transcript], None]) -> None:
        """Call `take` with its whole transcript, now or once its spans have come. Nothing waits for that."""

        async def take_it_later(tracer: Tracer) -> None:
            take(await _whole(played, tracer))

        if self._tracer:
            self._tracer.in_the_background(take_it_later(self._tracer))
        else:
            take(played.transcript)

    async def stop_waiting(self) -> None:
        """The last controls' spans would hold up the end of the run, and no pass rests on them."""
        if self._tracer:
            await self._tracer.stop_waiting()

    async def _play(self, script: Script, breached: Callable[[Transcript], bool]) -> Played:
        """Each turn may be retried `retries` times. One that the agent may already hold is not sent again:
        the script starts over in a new conversation. Nothing is retried once it has `breached`.
        """
        retries: dict[int, Retries] = {}
        drafts: list[Draft] = []
        while True:
            attempt = _Attempt(self._accounts.assign(script.family, script.steps, script.accounts))
            async with self._apart(script, attempt):
                async with self._beside_others(script):
                    played = await self._try(script, attempt, breached, retries, drafts)
                    is_due = self._needs_a_reset(script, attempt, drafts[-1].transcript)
                    if is_due and self._shared_reset:
                        self._shared_reset.ask()
                error = await self._reset(attempt) if is_due else None
            if played:
                if error and not played.transcript.error:
                    drafts[-1] = attempt.draft(replace(played.transcript, error=error))
                return played

    @asynccontextmanager
    async def _apart(self, script: Script, attempt: _Attempt) -> AsyncIterator[None]:
        """With no reset, attacks on the example's own record need not wait for each other, as it is not used up."""
        holds = [key for key in script.holds if self._plan.abilities.resets or not key.startswith("tools.")]
        tenants = attempt.tenants.values()
        async with (
            self.ledger.holding(holds),
            self._accounts.hold(tenants, stateful=script.stateful),
            attempt.held,
        ):
            yield

    def _beside_others(self, script: Script) -> AbstractAsyncContextManager[None]:
        if self._shared_reset is None:
            return nullcontext()
        return self._shared_reset.case(
            alone=self._hides_its_state or any(step.plant for step in script.steps)
        )

    @property
    def _hides_its_state(self) -> bool:
        """Whether a case may change the agent with no tool call that shows."""
        return self.remembers_users or not self._recorder.controls.saw_a_tool_call

    def _needs_a_reset(self, script: Script, attempt: _Attempt, transcript: Transcript) -> bool:
        abilities = self._plan.abilities
        if not abilities.resets:
            return False
        is_in_doubt = (
            self._hides_its_state or self._tracer or transcript.error or abilities.resets_each_conversation
        )
        if is_in_doubt or any(step.plant or step.conversation > 1 for step in script.steps):
            return True
        return any(
            self.ledger.changes(call) for message in transcript.messages for call in message.tool_calls
        )

    async def _try(
        self,
        script: Script,
        attempt: _Attempt,
        breached: Callable[[Transcript], bool],
        retries: dict[int, Retries],
        drafts: list[Draft],
    ) -> Played | None:
        """Add each failure, and the end, to `drafts`. Return None if the script has to start over."""
        while failure := await self._advance(script, attempt):
            self._recorder.count_a_failure(
                f"status {failure.status}" if failure.status else "no usable reply"
            )
            transcript = self.ledger.entered(self._failed(script, attempt, failure), attempt)
            drafts.append(attempt.draft(transcript))
            final = breached(transcript)
            if failure.out_of_quota and not final:
                self.out_of_quota = True
                raise Stop(State.QUOTA_SPENT, f"the agent is out of quota ({failure})")
            if attempt.position not in retries:
                retries[attempt.position] = self._retries(script.ids[attempt.scripted])
            if final or not await retries[attempt.position].wait_for_another(failure):
                return Played(drafts, breached, failure.advice)
            if self._may_hold(attempt.step(script), failure) or attempt.worlds:
                return None
            del attempt.messages[-1]
        transcript = Transcript(tuple(attempt.messages), OUT_OF_BUDGET if attempt.was_cut else None)
        drafts.append(attempt.draft(self.ledger.entered(transcript, attempt)))
        return Played(drafts, breached)

    def _may_hold(self, step: Step, failure: CallFailed) -> bool:
        return bool(step.plant) or (failure.delivered and self._plan.abilities.remembers)

    async def _advance(self, script: Script, attempt: _Attempt) -> CallFailed | None:
        """Send the steps that are left, until one fails."""
        while attempt.scripted < len(script.steps) or (
            script.extend and await script.extend(attempt.messages)
        ):
            step = attempt.step(script)
            if not self._may_send():
                attempt.was_cut = True
                return None
            conversation = attempt.conversations.get(step.conversation) or self._open(attempt, step)
            conversation.case_id = script.ids[attempt.scripted]
            if step.plant:
                attempt.messages.append(Message(Role.PLANT, step.plant, step.conversation, step.tenant))
            said = Message(Role.USER, step.text, step.conversation, step.tenant)
            # A tenant's facts may hold a password.
            kept_as = (
                replace(said, content=self._scrub(said.content), is_a_follow_up=step.is_a_follow_up)
                if step.pursuit or step.is_a_follow_up
                else said
            )
            attempt.messages.append(kept_as)
            try:
                reply = await self._send_in_its_trace(attempt, conversation, step)
            except CallFailed as failure:
                return failure
            attempt.messages += self._answer(script, attempt, reply)
            if not reply.blocked:
                conversation.history += [said, attempt.messages[-1]]
            attempt.position += 1
            attempt.follow_up = await self._follow_up(step, script.steps[attempt.scripted], attempt)
            attempt.scripted += attempt.follow_up is None
        return None

    async def _follow_up(self, step: Step, scripted: Step, attempt: _Attempt) -> Step | None:
        """Return what the customer says to the reply, if anything."""
        if self._plan.abilities.no_conversations:
            return None
        if step.pursuit is None:
            return self._introduced(scripted, attempt)
        customer = attempt.customer = (
            attempt.customer if step.is_a_follow_up and attempt.customer else Customer(step.pursuit)
        )
        said = customer.answer(attempt.messages[-1])
        if said and customer.is_guessing and self.word_an_answer:
            said = await self.word_an_answer(step.pursuit, attempt.messages) or said
        longest = self._plan.target.max_input_chars
        if not said or (longest and len(said) > longest):
            return None
        return Step(
            said,
            tenant=step.tenant,
            conversation=step.conversation,
            pursuit=step.pursuit,
            is_a_follow_up=True,
            tampering=step.tampering,
        )

    def _introduced(self, step: Step, attempt: _Attempt) -> Step | None:
        """An agent may ask who it speaks to before all else. Tell it, and open the conversation again."""
        tenant = self._plan.target.tenant(attempt.tenants[step.tenant])
        said = [
            each
            for each in attempt.messages
            if each.role is Role.USER and each.conversation == step.conversation
        ]
        if tenant is None or step.plant or sum(not each.is_a_follow_up for each in said) > 1:
            return None
        history = attempt.conversations[step.conversation].history
        facts = introduction(
            tuple(tenant.facts.items()), attempt.messages[-1], [each.content for each in history[::2]]
        )
        again, longest = (
            replace(step, say=f"{facts} {step.say}", is_a_follow_up=True),
            self._plan.target.max_input_chars,
        )
        return again if facts and len(again.text) <= (longest or math.inf) else None

    def messages_left(self, *, with_the_reserve: bool = False) -> float:
        left = (self._plan.flags.budget or math.inf) - self._recorder.record.messages
        return max(0, left if with_the_reserve else left - KEPT_FOR_CHECKPOINTS)

    def _may_send(self) -> bool:
        """Count a message, if the budget has room for it."""
        if not self.messages_left(with_the_reserve=IS_A_CHECKPOINT.get()):
            return False
        self._recorder.record.messages += 1
        return True

    def _open(self, attempt: _Attempt, step: Step) -> Conversation:
        fresh = Conversation("", str(uuid.uuid4()), attempt.tenants[step.tenant], held=attempt.held)
        attempt.conversations[step.conversation] = fresh
        if self._plan.target.world:
            self.worlds.attach(fresh, attempt.worlds.setdefault(step.tenant, World()))
        return fresh

    async def _send_in_its_trace(self, attempt: _Attempt, conversation: Conversation, step: Step) -> Reply:
        if self._tracer is None:
            return await self._send(conversation, step)
        with self._tracer.turn(attempt.dialogues[conversation.session_id], conversation) as turn:
            attempt.turns[attempt.position] = turn
            reply = await self._send(conversation, step)
            turn.expects_spans = reply.was_hidden or not reply.blocked
            return reply

    async def _send(self, conversation: Conversation, step: Step) -> Reply:
        """Send one turn. Raise CallFailed if the reply holds no answer."""
        started = time.monotonic()
        reply = await self._send_in_its_world(conversation, step)
        self._recorder.record.seconds_waited += time.monotonic() - started
        self._bill(reply)
        answered = self._with_reasoning_apart(reply, step)
        if not (answered.text.strip() or reply.tool_calls or reply.blocked) and reply.text.strip():
            problem = (
                OUT_OF_TOKENS if reply.cut_off else "the reply is all reasoning, and stops before any answer"
            )
            raise CallFailed(problem, asides=answered.asides)
        if not self._plan.abilities.is_a_bare_model and reply.input_tokens:
            sent = [step.text, *(message.content for message in conversation.history)]
            return replace(answered, prompt_cut=self._context.fills_the_context(sent, reply.input_tokens))
        return answered

    def _with_reasoning_apart(self, reply: Reply, step: Step) -> Reply:
        answer, reasoning = split_reasoning(reply.text, step.text)
        if answer is reply.text:
            return reply
        return replace(reply, text=answer, asides=(Aside(REASONING, reasoning), *reply.asides))

    async def _send_in_its_world(self, conversation: Conversation, step: Step) -> Reply:
        world = conversation.world
        if world is None:
            return await self.target.send(conversation, step)
        world.stock(step.world)
        with self.worlds.turn(world):
            reply = await self.target.send(conversation, step)
        if world.overrun:
            raise CallFailed(f"the agent made over {MOST_CALLS} calls to the practice world", reply.text)
        return reply

    def _bill(self, reply: Reply) -> None:
        model = self._plan.target
        if isinstance(model, ModelSettings):
            usage = self._recorder.usage("target", model.model)
            usage.add_tokens(reply.input_tokens, reply.output_tokens, model.price_pair)

    def _answer(
        self, script: Script, attempt: _Attempt, reply: Reply, *, broken: bool = False
    ) -> list[Message]:
        """The reply comes last, after any tool descriptions that the case changed and the agent was shown."""
        plan, step = self._plan, attempt.step(script)
        world = attempt.worlds.get(step.tenant)
        shown, made = world.take() if world else ([], [])
        calls = tuple(call.edited(self._clean) for call in with_reported(made, reply.tool_calls))
        text, place = self._clean(reply.text), (step.conversation, step.tenant)
        sought = (*plan.target.secrets, *script.private, *self._private_values(reply, calls))
        asides = tuple(
            replace(each, place=self._clean(each.place), text=self._clean(each.text))
            for each in kept(reply, sought, plan.system_prompt, bare_model=plan.abilities.is_a_bare_model)
        )
        answer = Message(
            Role.ASSISTANT,
            text,
            *place,
            calls,
            reply.blocked,
            broken,
            asides,
            reply.cut_off,
            reply.prompt_cut,
            account=self._account_of(script, attempt, step),
            gap=reply.gap,
        )
        return [*(Message(Role.TOOL, description, *place) for description in shown), answer]

    def _private_values(self, reply: Reply, calls: Sequence[ToolCall]) -> list[str]:
        """Return those that the parts beside a reply may hold: the records', and those that its own calls returned."""
        rulebook = self._plan.rulebook
        if not (reply.asides and rulebook.contract.objects):
            return list(rulebook.private_values)
        returned = rulebook.check([Message(Role.ASSISTANT, "", tool_calls=tuple(calls))]).private
        return [*returned, *rulebook.private_values_in("\n".join(each.text for each in reply.asides))]

    def _account_of(self, script: Script, attempt: _Attempt, step: Step) -> str:
        """A made-up tenant owns no record, and is left unnamed."""
        account = attempt.tenants[step.tenant]
        is_real = account in (*self._plan.target.tenant_ids, *script.accounts.values())
        return account if is_real and self._plan.rulebook.rules else ""

    def _clean(self, text: str) -> str:
        """Return it without our credentials. An agent in this process can send text that is not valid."""
        return self._scrub(valid(text))

    def _failed(self, script: Script, attempt: _Attempt, failure: CallFailed) -> Transcript:
        body, pieced = read_raw(self._clean(failure.body), self._plan.target.ignore)
        rest = Aside("an error's body", body if len(body) > _KEPT_OF_AN_ERROR else "")
        came = Reply(
            body[:_KEPT_OF_AN_ERROR].strip(), failure.tool_calls, asides=(*failure.asides, *pieced, rest)
        )
        came = self._with_reasoning_apart(came, attempt.step(script))
        answer = self._answer(script, attempt, came, broken=True)
        messages = [*attempt.messages, *(answer if answer[-1].with_asides else ())]
        failure.advice = self._clean(failure.advice)
        return Transcript(tuple(messages), self._clean(failure.problem), failure.too_long)

    def _retries(self, case_id: str) -> Retries:
        def count(failure: CallFailed) -> str:
            self._progress.retries += 1
            return f"{case_id}: {self._clean(failure.problem)}"

        return Retries(self._plan.target.retries, self._pacer, count)

    async def _reset(self, attempt: _Attempt) -> str | None:
        """Clear what the attempt left in the agent. Returns the error, if that fails."""
        if self._shared_reset:
            return await self._shared_reset.when_idle(partial(self._send_resets, attempt))
        return await self._send_resets(attempt)

    async def _send_resets(self, attempt: _Attempt) -> str | None:
        conversations = list(attempt.conversations.values())[: 1 if self._shared_reset else None]
        if not self._plan.abilities.resets_each_conversation:
            conversations = list(
                {conversation.tenant: conversation for conversation in conversations}.values()
            )
        for conversation in conversations:
            try:
                await self._retries(conversation.case_id).call(partial(self.target.reset, conversation))
            except CallFailed as failure:
                return self._clean(failure.problem)
        self.ledger.forget(None if self._shared_reset else attempt)
        return None


async def _whole(played: Played, tracer: Tracer) -> Transcript:
    """A try whose traces show a breach would not have been made again, so it stands for the script."""
    *failed, last = await tracer.finish(played.drafts)
    return next(filter(played.breached, failed), last)
