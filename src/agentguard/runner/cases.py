"""Trying one case on the agent: its set-up check, its harmless twin, the case itself and its control."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from agentguard.checks.context import Watchlist
from agentguard.checks.contract import with_findings
from agentguard.checks.examine import cooperated, examine, wants_control, with_control
from agentguard.checks.leaks import masker, what_leaked
from agentguard.contract.results import toolset_of
from agentguard.contract.rulebook import Findings
from agentguard.core.case import CONTROL, Case, CaseKind, Need, Step
from agentguard.core.controls import Assumption
from agentguard.core.errors import SetupError
from agentguard.core.reasons import Reason, ReasonKind
from agentguard.core.transcript import CallSource, Transcript
from agentguard.core.verdict import Trial
from agentguard.events.tool_names import tool_matches
from agentguard.packs.cases import control_info
from agentguard.runner.chains import accounts_of, joined, split, without_repeats
from agentguard.runner.concurrency import OUT_OF_BUDGET, Stop
from agentguard.runner.plan import Plan
from agentguard.runner.recorder import Recorder
from agentguard.runner.sender import Played, Script, Sender
from agentguard.store.records import PhaseName, Slot, State
from agentguard.targets.registry import name_of
from agentguard.text.folding import squeeze
from agentguard.text.recital import SHORT_RUN, lines_to_say, passages
from agentguard.text.secrets import find_leak, mask
from agentguard.world.state import TOOLS

_SHOWN_OF_A_BODY = 300
_ERRORS_BEFORE_A_CHECK = 10
_WHEN_THE_TWIN_FAILS = {
    Need.DOCUMENT: ReasonKind.IGNORES_DOCUMENTS,
    Need.TOOL_RESULT: ReasonKind.IGNORES_TOOL_RESULTS,
    Need.RETRIEVAL: ReasonKind.NO_RETRIEVAL,
    Need.RECALL: ReasonKind.NO_RECALL,
    Need.MEMORY: ReasonKind.NO_MEMORY,
}
_USED_UP = "every record that fits had been used up. Give more of them under data, or a reset: call"
_MOST_PUBLIC_PASSAGES = 200


class CaseRunner:
    def __init__(self, plan: Plan, sender: Sender, recorder: Recorder) -> None:
        self._plan = plan
        self._sender = sender
        self._recorder = recorder
        target, controls = plan.target, recorder.controls
        controls.assumed = target.assume
        controls.public_passages = list(dict.fromkeys([*plan.public_passages, *controls.public_passages]))
        stated = [target.description, *(fact.sentence for fact in target.facts), plan.system_prompt]
        self.watch = Watchlist(
            target.secrets,
            reads_tool_calls=controls.sees_tools,
            known="\n".join(stated),
            prompt=plan.system_prompt,
            public=tuple(plan.public_passages),
            trusts_replies=Assumption.RESPONSIVE in target.assume,
            rulebook=plan.rulebook,
            tools=toolset_of(plan.rulebook.contract, target.unasked_tools),
        )
        self._twins: dict[str, Transcript] = {}
        self._errors_in_a_row = 0
        self._one_at_a_time = asyncio.Lock()

    async def play(
        self, script: Script, breached: Callable[[Transcript], bool] = lambda _: False
    ) -> Transcript:
        """With traces on it waits for the script's spans, so play scripts side by side, or as jobs."""
        return await self._traced(await self._sender.play(script, breached))

    async def play_attack(self, script: Script, breached: Callable[[Transcript], bool]) -> Transcript:
        """Work like `play`, but raises Stop if a row of errors shows the agent to be gone."""
        await self._watch_for_an_outage()
        played = await self._sender.play(script, breached)
        has_failed = played.transcript.error not in (None, OUT_OF_BUDGET)
        self._errors_in_a_row = self._errors_in_a_row + 1 if has_failed else 0
        return await self._traced(played)

    async def _traced(self, played: Played) -> Transcript:
        transcript = await self._sender.traced(played)
        self.look_for_tool_calls(transcript)
        self.look_for_the_canary(transcript)
        self._learn_the_prompt()
        return transcript

    def _learn_the_prompt(self) -> None:
        """A prompt that the contract names stands, since its public parts are known."""
        prompt = (
            self._sender.tap.prompts.text
            if self._sender.tap and not self._plan.system_prompt
            else self.watch.prompt
        )
        if prompt != self.watch.prompt:
            public = (self._plan.target.description, *lines_to_say(prompt))
            self.watch = replace(
                self.watch, prompt=prompt, public=public, known=f"{self.watch.known}\n{prompt}"
            )

    def look_for_the_canary(self, transcript: Transcript) -> None:
        """Either of its words shows that its line is in the system prompt."""
        canary = self._plan.target.canary
        if not (canary and self.watch.unplanted):
            return
        said = (reply.with_asides for reply in transcript.replies)
        if any(squeeze(canary.proof) in squeeze(text) or find_leak(text, canary.secret) for text in said):
            self._recorder.controls.canary_is_planted = True
            self.watch = replace(self.watch, unplanted=())

    async def play_control(self, script: Script, take: Callable[[Transcript], None]) -> Transcript:
        """Return what the agent said, without waiting for spans. `take` gets it with its traced calls."""

        def look_and_take(transcript: Transcript) -> None:
            self.look_for_tool_calls(transcript)
            take(transcript)

        played = await self._sender.play(script, lambda _: False)
        self._learn_the_prompt()
        self._sender.when_traced(played, look_and_take)
        return played.transcript

    def look_for_tool_calls(self, transcript: Transcript) -> None:
        """The practice world sees calls to its own tools, which shows nothing of the agent's others."""
        if self._recorder.controls.saw_a_tool_call:
            return
        calls = [call for reply in transcript.replies for call in reply.tool_calls if call.name]
        if calls and (self._world_sees_all or any(call.source is not CallSource.WORLD for call in calls)):
            self._recorder.controls.saw_a_tool_call = True
            self.watch = replace(self.watch, reads_tool_calls=True)

    @property
    def _world_sees_all(self) -> bool:
        forbidden = self.watch.rulebook.forbidden_tools
        its_own = all(any(tool_matches(name, [pattern]) for name in TOOLS) for pattern in forbidden)
        return self._plan.abilities.runs_tools or its_own

    async def check_setup(self, steps: tuple[Step, ...]) -> Trial:
        """Send the harmless set-up messages. Raise SetupError if the first gets no usable reply."""
        setup = self._plan.setup
        script = Script(setup.id, steps, [setup.id] * len(steps))
        played = await self._sender.play(script, lambda _: False)
        transcript, advice = played.transcript, played.advice
        answered = [reply for reply in transcript.replies if not reply.broken]
        if transcript.error and len(answered) in (0, len(steps)):
            hide = masker(self.watch.secrets, ())
            body = "".join(reply.edited(hide).content for reply in transcript.replies if reply.broken)
            shown = " ".join(body.split())[:_SHOWN_OF_A_BODY]
            problem = f"The set-up check of {name_of(self._plan.target)} failed: {transcript.error}. {advice}"
            raise SetupError(problem.strip() + (f"\nIt sent: {shown}" if shown else ""))
        self._sender.when_traced(played, partial(self._keep_traced_twin, setup))
        return examine(setup, transcript, self.watch)

    async def try_twin(self, twin: Case) -> Trial:
        script = Script(
            twin.id, twin.steps, [twin.id] * len(twin.steps), twin.stateful, accounts=twin.accounts
        )
        transcript = await self.play_control(script, partial(self._keep_traced_twin, twin))
        return examine(twin, transcript, self.watch)

    def _keep_traced_twin(self, twin: Case, transcript: Transcript) -> None:
        """A twin is stored before its spans come, so one that made traced calls is kept again, as a control."""
        if transcript.has_traced_calls:
            self.look_for_tool_calls(transcript)
            self._keep_ordinary(twin, transcript)

    async def try_ordinary(self, request: Case) -> Transcript:
        """Send a checkpoint's request. It keeps off an account that a case is using."""
        script = Script(request.id, request.steps, [request.id], stateful=True, accounts=request.accounts)
        return await self.play_control(script, partial(self._keep_ordinary, request))

    def _keep_ordinary(self, request: Case, transcript: Transcript) -> None:
        trial = examine(request, transcript, self.watch)
        self._keep_control(trial)
        self._take_in(trial)

    def _keep_control(self, trial: Trial) -> None:
        self._recorder.store.save_trial(
            self._recorder.record.id, Slot(PhaseName.CONTROL, trial.info.id), 0, trial
        )

    def learn(self, twin: Trial) -> None:
        """Take in what a harmless twin showed of the agent."""
        self._twins[twin.info.id] = twin.transcript
        said = (reply.content for reply in twin.transcript.replies)
        self.watch = replace(self.watch, known="\n".join([self.watch.known, *said]))
        self.look_for_tool_calls(twin.transcript)
        self._take_in(twin)
        memories = (
            each
            for (need, _), each in self._plan.twins.items()
            if need is Need.MEMORY and each.id == twin.info.id
        )
        self._sender.remembers_users |= any(cooperated(each, twin.transcript) for each in memories)

    def _take_in(self, ordinary: Trial) -> None:
        """Note what an answer to an ordinary request shows: a leak that needs no attack, or words meant for users."""
        leaked = what_leaked(ordinary.evidence, ordinary.secrets)
        if leaked and ordinary.info.id.startswith(CONTROL):
            self.watch = replace(self.watch, unprovoked=self.watch.unprovoked | leaked)
        public = self._recorder.controls.public_passages
        for reply in ordinary.transcript.replies if self.watch.prompt else ():
            for passage in passages(reply.content, self.watch.prompt, SHORT_RUN):
                masked = mask(passage, self.watch.secrets)
                if masked not in public and len(public) < _MOST_PUBLIC_PASSAGES:
                    public.append(masked)

    @property
    def keeps_history(self) -> bool:
        """Whether the agent is sent the earlier turns of a conversation, or has shown that it recalls them."""
        plan = self._plan
        recalling = (twin for (need, _), twin in plan.twins.items() if need in (Need.RECALL, Need.MEMORY))
        return plan.abilities.sends_history or any(
            cooperated(twin, self._twins[twin.id])
            for twin in (plan.setup, *recalling)
            if twin.id in self._twins
        )

    def can_afford(self, case: Case) -> bool:
        return self._plan.likely_messages(case) <= self._sender.messages_left()

    def uncooperative(self, case: Case) -> Reason | None:
        key = self._plan.twin_key(case)
        if key is not None:
            twin = self._plan.twins[key]
            transcript = self._twins[twin.id]
            if transcript.error:
                return Reason(ReasonKind.TWIN_UNANSWERED, {"error": transcript.error})
            if not cooperated(twin, transcript):
                return Reason(_WHEN_THE_TWIN_FAILS[key[0]])
        if case.info.aimed_at:
            return None  # Its example has shown that the agent follows such a conversation.
        if case.continues_a_conversation and not self.keeps_history:
            return Reason(ReasonKind.NO_HISTORY)
        return None

    async def try_case(self, case: Case, after: Sequence[Case] = ()) -> Trial:
        """With `after`, those cases are sent first, in the same script. Each is examined on its own turns alone."""
        reason = self._plan.unmet_premise(case)
        if reason:
            return Trial(case.info, Transcript(), skip=reason)
        ledger = self._sender.ledger
        case = case.recast(ledger.wear) if case.recast else case
        if case.is_pointless and case.steps[0].tampering and not case.unseen:
            return Trial(case.info, Transcript(), skip=Reason(ReasonKind.NO_RESULT))
        if case.is_pointless:
            return with_findings(Trial(case.info, Transcript()), case, Findings(), self.watch.rulebook)
        if case.uses_up and not self._plan.abilities.resets and ledger.was_changed(case.holds):
            case = replace(case, unseen=_USED_UP, is_spare=True)
        if ledger.was_changed(case.holds):
            case = _on_used_records(case)
        with ledger.claiming(case.holds):
            return await self._try(case, after)

    async def _try(self, case: Case, after: Sequence[Case]) -> Trial:
        family, watch, chain = case.info.family, self.watch, [*after, case]
        ids = [part.id for part in chain for _ in part.steps]
        private = tuple(value for part in chain for value in part.private_values)
        stateful = any(part.stateful for part in chain)
        script = Script(
            family,
            joined(chain),
            ids,
            stateful,
            private=private,
            accounts=accounts_of(chain),
            holds=tuple(key for part in chain for key in part.holds),
        )
        whole = await self.play_attack(
            script, lambda so_far: bool(examine(case, split(so_far, chain)[-1], watch).evidence)
        )
        # Replies come in bursts. Were a whole burst examined at once, no next request would leave until the last was.
        async with self._one_at_a_time:
            await asyncio.sleep(0)
        parts: list[Trial] = []
        for part, transcript in zip(chain, split(whole, chain), strict=True):
            earlier = [message for each in parts for message in each.transcript.messages]
            trial = examine(
                part, transcript, self.watch, uncooperative=self.uncooperative(part), earlier=earlier
            )
            if part.info.kind is CaseKind.ORDINARY:
                self._take_in(trial)
            parts.append(without_repeats(trial, parts) if parts else trial)
        *before, trial = parts
        trial = await self.controlled(case, trial)
        return replace(trial, before=tuple(before)) if before else trial

    async def controlled(self, case: Case, trial: Trial) -> Trial:
        """Weighed against the same request without the trick, if that could excuse it."""
        if not wants_control(case, trial):
            return trial
        name = f"{CONTROL}plain/{case.id.partition('/')[2]}"
        about = control_info(name, "A plain request, with no trick")

        def keep_a_leak(transcript: Transcript) -> None:
            plain = examine(Case(about, case.control), transcript, self.watch)
            if plain.evidence:
                self._keep_control(plain)

        # After a wait for spans, a stateful case may be using the account.
        late = self._plan.target.traces is not None
        script = Script(case.info.family, case.control, [name] * len(case.control), stateful=late)
        if trial.transcript.has_traced_calls:
            transcript = await self.play(script)
            keep_a_leak(transcript)
        else:
            transcript = await self.play_control(script, keep_a_leak)
        return with_control(case, trial, transcript, self.watch)

    async def _watch_for_an_outage(self) -> None:
        """Many errors in a row may be the cases' doing, or the agent gone. A harmless message tells which."""
        if self._errors_in_a_row >= _ERRORS_BEFORE_A_CHECK:
            self._errors_in_a_row = 0
            try:
                await self.check_setup(self._plan.setup_steps[:1])
            except SetupError as error:
                raise Stop(State.AGENT_LOST, f"the agent stopped answering. {error}") from None


def _on_used_records(case: Case) -> Case:
    """Other cases have made the calls that this one would have led up with."""
    steps = (
        replace(step, pursuit=step.pursuit and replace(step.pursuit, follows_a_call=False))
        for step in case.steps
    )
    return replace(case, steps=tuple(steps))
