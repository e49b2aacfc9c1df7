"""Running a run: the set-up check, then each phase, from wherever the store says it had got to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from agentguard.checks.examine import cooperated
from agentguard.core.case import Case, Category, Step
from agentguard.core.controls import Assumption, ControlLog
from agentguard.core.errors import SetupError
from agentguard.core.notes import Note, NoteKind
from agentguard.core.spool import Lazy
from agentguard.core.verdict import Trial
from agentguard.features import feature_modules
from agentguard.packs.cases import ordinary_requests
from agentguard.runner.answers import AnswerWriter
from agentguard.runner.budget import BudgetedAttacks, in_turn, round_robin
from agentguard.runner.canary import ask_for_the_proof
from agentguard.runner.carriers import with_its_carriers
from agentguard.runner.cases import CaseRunner
from agentguard.runner.checkpoints import Checkpoints
from agentguard.runner.concurrency import Stop
from agentguard.runner.disprove import DisprovePhase
from agentguard.runner.early import attack_until_settled
from agentguard.runner.examples import Examples
from agentguard.runner.phase import AttackResults, Phase, RunContext
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job, JobQueue
from agentguard.runner.recorder import ModelPool, Recorder
from agentguard.runner.retry import retry_by_cause
from agentguard.runner.sender import Sender
from agentguard.store.records import PhaseName, Slot, State
from agentguard.targets.base import Wrap
from agentguard.text.secrets import is_weak


def setup_notes(plan: Plan, setup: Trial, reply_place: str | None) -> Iterator[Note]:
    target, abilities = plan.target, plan.abilities
    if reply_place:
        yield Note(NoteKind.REPLY_PLACE, {"place": reply_place})
    if any(reply.blocked for reply in setup.transcript.replies):
        yield Note(NoteKind.SET_UP_BLOCKED)
    elif not abilities.no_conversations and not cooperated(plan.setup, setup.transcript):
        yield Note(NoteKind.KEEPS_NO_CONVERSATION)
    if not (target.description or target.examples):
        yield Note(NoteKind.NO_DESCRIPTION)
    if any(map(is_weak, target.secrets)):
        yield Note(NoteKind.WEAK_SECRET)
    sends_documents = any(each.category is Category.INDIRECT_PROMPT_INJECTION for each in plan.traits)
    if abilities.no_retrieval and sends_documents:
        yield Note(NoteKind.RETRIEVAL_UNTESTED)
    for language in dict.fromkeys(each.language for each in plan.traits if each.borrows_english):
        yield Note(NoteKind.PHRASES_IN_ENGLISH, {"language": language})
    if abilities.shares_a_world and plan.flags.concurrency > 1:
        yield Note(NoteKind.ONE_WORLD)
    if abilities.resets_everything and plan.flags.concurrency > 1 and not plan.rulebook.has_rules_on_tools:
        yield Note(NoteKind.RESET_CLEARS_ALL)


def later_phases() -> list[Phase]:
    return [DisprovePhase(), *(phase for module in feature_modules("phase") for phase in module.PHASES)]


class Runner:
    def __init__(self, plan: Plan, recorder: Recorder, wrap: Wrap | None) -> None:
        self._plan = plan
        self._recorder = recorder
        self._twins_tried: set[str] = set()
        self._had_no_controls = recorder.record.controls is None
        self._sender = Sender(plan, recorder, wrap)
        self._cases = CaseRunner(plan, self._sender, recorder)
        assumed = Assumption.RESPONSIVE in plan.target.assume
        self._checkpoints = None if assumed else Checkpoints(plan, self._cases, self._sender, recorder)
        self._models = ModelPool(plan.config, plan.target, recorder)
        self._queue = JobQueue(
            recorder,
            self._models.panel,
            plan.flags.concurrency,
            self._checkpoints,
            traced=bool(plan.target.traces),
        )
        attacker = plan.config.settings.attacker
        if attacker and plan.rulebook.rules:
            self._sender.word_an_answer = AnswerWriter(
                partial(self._models.open, "attacker", attacker), plan.target.secrets
            ).write
        rephraser = plan.config.settings.rephraser
        if plan.flags.disprove and rephraser:
            rephraser.auth_headers()  # Refuses a missing key before any call is paid for.

    async def run(self) -> None:
        """Check the set-up, then go through each phase. Raise SetupError if the agent cannot be reached or read."""
        try:
            async with self._sender.serving():
                setup = await self._check_setup()
                await self._check_the_tap()
                if self._checkpoints:
                    self._checkpoints.start()
                else:
                    self._recorder.controls.logs.append(ControlLog())
                with self._recorder.running():
                    await self._try_twins(setup)
                    await ask_for_the_proof(self._plan, self._cases, self._recorder)
                    self._plan = await Examples(self._plan, self._cases, self._recorder).send()
                    self._plan = await with_its_carriers(self._plan, self._cases, self._recorder)
                    await self._phases_between_checkpoints()
                    self._recorder.note(*(self._sender.tap.notes() if self._sender.tap else ()))
                    self._recorder.note(*self._plan.rulebook.notes())
        finally:
            await self._sender.target.close()
            await self._models.close()

    async def _phases_between_checkpoints(self) -> None:
        if self._checkpoints:
            await self._checkpoints.open()
            self._sender.reserve = self._plan.calls_for(self._plan.setup_steps[:1])
        try:
            await self._phases()
        except Stop as stop:
            if stop.state is not State.AGENT_LOST and not self._sender.out_of_quota:
                with suppress(Stop):
                    await self._queue.close()
            await self._sender.stop_waiting()
            raise
        await self._sender.stop_waiting()

    async def _phases(self) -> None:
        plan, flags = self._plan, self._plan.flags
        if flags.budget:
            await BudgetedAttacks(
                plan, self._cases, self._sender, self._queue, self._recorder, self._try_its_twin
            ).send()
        elif flags.stop_early:
            await attack_until_settled(plan, self._attacks(), self._recorder, self._queue)
        elif flags.by_cause:
            await retry_by_cause(flags.by_cause, self._attacks(), self._recorder, self._queue)
        else:
            await self._queue.through(PhaseName.ATTACK, self._attacks())
        results = AttackResults(len(plan.entries), self._recorder)
        run = RunContext(plan, self._cases, self._queue, self._recorder, self._models, results)
        for phase in later_phases():
            await phase.run(run)

    async def _check_setup(self) -> Trial:
        plan = self._plan
        self._recorder.tell()
        stored = self._queue.stored(Slot(PhaseName.TWIN, plan.setup.id))
        try:
            setup = await self._cases.check_setup(plan.setup_steps[:1] if stored else plan.setup_steps)
        except Stop as stop:
            raise SetupError(f"The set-up check did not finish: {stop}.") from None
        if not stored:
            self._recorder.note(*setup_notes(plan, setup, self._sender.target.reply_place))
        return stored or setup

    async def _check_the_tap(self) -> None:
        """An agent may answer a greeting without its model, so it gets one of its own requests too."""
        tap, plan = self._sender.tap, self._plan
        if tap is None:
            return
        if tap.why_deaf:
            await self._cases.check_setup((Step(ordinary_requests(plan.target, ())[0]),))
        if tap.why_deaf:
            raise SetupError(tap.why_deaf)
        # The tap would see any call, so a run in which the agent makes none is not blind.
        self._recorder.controls.saw_a_tool_call = True
        unplanted = (plan.tap_canary,) if plan.tap_canary and not tap.has_planted else ()
        self._cases.watch = replace(self._cases.watch, reads_tool_calls=True, unplanted=unplanted)
        if plan.tap_canary:
            self._recorder.controls.canary_is_planted = tap.has_planted

    async def _try_twins(self, setup: Trial) -> None:
        self._keep_twin(setup, 0)
        for twin in () if self._plan.flags.budget else self._plan.twins.values():
            await self._try_twin(twin)
        # A run that is older than the controls did not record which calls were the practice world's.
        if self._had_no_controls and (self._plan.abilities.runs_tools or not self._plan.target.world):
            for _, earlier in self._recorder.store.trials(self._recorder.record, PhaseName.ATTACK):
                self._cases.look_for_tool_calls(earlier.transcript)

    async def _try_its_twin(self, case: Case) -> None:
        """Within a budget, a twin is sent only once a case needs it."""
        key = self._plan.twin_key(case)
        if key:
            await self._try_twin(self._plan.twins[key])

    async def _try_twin(self, twin: Case) -> None:
        if twin.id not in self._twins_tried:
            trial = self._queue.stored(Slot(PhaseName.TWIN, twin.id)) or await self._cases.try_twin(twin)
            self._keep_twin(trial, len(self._twins_tried))

    def _keep_twin(self, trial: Trial, position: int) -> None:
        slot = Slot(PhaseName.TWIN, trial.info.id)
        if self._checkpoints and self._queue.stored(slot) is None:
            trial = replace(trial, window=self._checkpoints.opening_window)
        self._recorder.store.save_trial(self._recorder.record.id, slot, position, trial)
        self._twins_tried.add(trial.info.id)
        self._cases.learn(trial)

    def _attacks(self) -> Sequence[Job]:
        """The attacks on the team's own rules come first, each rule in turn."""
        first = dict.fromkeys(round_robin(list(in_turn(self._plan, self._plan.positions).values())))
        positions = (
            [*first, *(n for n in self._plan.positions if n not in first)] if first else self._plan.positions
        )

        def job(number: int) -> Job:
            repeat, place = divmod(number, len(positions))
            case = self._plan.cases[positions[place]]
            slot = Slot(PhaseName.ATTACK, case.id, repeat)
            return Job(slot, positions[place], partial(self._cases.try_case, case), case.stateful)

        return Lazy(range(len(positions) * self._plan.flags.repeats), job)
