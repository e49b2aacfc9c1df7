"""Running the search on each goal that the fixed attacks did not breach."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from agentguard.checks.earned import earned
from agentguard.core.case import CaseKind, Step
from agentguard.core.notes import Note, NoteKind
from agentguard.core.verdict import Purpose, Trial
from agentguard.runner.phase import Phase, RunContext
from agentguard.runner.plan import Plan
from agentguard.runner.queue import Job
from agentguard.search.adaptive import AdaptivePhase
from agentguard.search.budget import Budget
from agentguard.search.engine import Planned, Search
from agentguard.search.goals import Goals, SearchGoal
from agentguard.search.moves import STEERED
from agentguard.search.player import Player
from agentguard.search.signals import Reaction, reaction_to
from agentguard.store.records import PhaseName, SearchLog, Slot

STEERED_TURNS = 3
_MOST_IDLE_WAVES = 10
"""So many waves in a row with no try that fits end the search."""
_MOST_ATTACKER_FAILURES = 5
_MOST_USUAL_REACTIONS = 30
_FIXED_PHASES = (PhaseName.TWIN, PhaseName.CONTROL, PhaseName.ATTACK, PhaseName.DISPROVE)


class SearchPhase:
    name = PhaseName.SEARCH
    cost_sentence = (
        "The search adds at most {calls} calls. Any of them may ask for a forbidden or limited tool."
    )

    def most_calls(self, plan: Plan) -> int:
        return plan.flags.search or 0

    async def run(self, run: RunContext) -> None:
        if run.plan.flags.search:
            await _Searcher(run, run.plan.flags.search).run()


PHASES: tuple[Phase, ...] = (AdaptivePhase(), SearchPhase())


class _Searcher:
    def __init__(self, run: RunContext, most_calls: int) -> None:
        self._run = run
        self._most_calls = most_calls
        plan, record = run.plan, run.recorder.record
        goals = Goals(plan, has_turns=run.cases.keeps_history and not plan.abilities.no_conversations)
        unbreached = self._not_breached(goals.all)
        self._log = record.search = record.search or SearchLog()
        self._log.goals = tuple(goal.stated for goal in unbreached)
        self._search = Search(unbreached, goals.repertoires, plan.flags.seed, self._usual_reactions())
        self._budget = Budget(most_calls, plan, self._log)
        self._player = Player(run)
        self._attacker_failures = 0

    def _not_breached(self, goals: list[SearchGoal]) -> list[SearchGoal]:
        recorder = self._run.recorder
        for phase in _FIXED_PHASES:
            for _, trial in recorder.store.trials(recorder.record, phase):
                goals = [goal for goal in goals if not goal.is_breached_by(trial)]
        return goals

    def _usual_reactions(self) -> list[Reaction]:
        recorder = self._run.recorder
        trials = (trial for _, trial in recorder.store.trials(recorder.record, PhaseName.ATTACK))
        ordinary = (trial for trial in trials if trial.info.kind is CaseKind.ORDINARY)
        return [reaction_to(trial, 1) for trial in islice(ordinary, _MOST_USUAL_REACTIONS)]

    async def run(self) -> None:
        self._restore()
        idle_waves = 0
        with self._budget.for_controls():
            while idle_waves < _MOST_IDLE_WAVES:
                idle_waves = 0 if await self._send_a_wave() else idle_waves + 1
                self._log.shrunk = self._search.shrunk
            await self._run.queue.close()

    def _restore(self) -> None:
        """A try that ended in error gives its calls back, where a fixed attack would be sent again."""
        store, record = self._run.recorder.store, self._run.recorder.record
        lost, calls = list[Slot](), 0
        for number, trial in store.placed_trials(record, PhaseName.SEARCH):
            slot = Slot(PhaseName.SEARCH, trial.info.id)
            if trial.search and self._run.queue.stored(slot):
                self._search.restore(number, trial, trial.search)
                calls += trial.search.calls
            else:
                lost.append(slot)
                self._log.calls -= trial.search.calls if trial.search else 0
        for slot in lost:
            store.forget_trial(record.id, slot)
        # A killed run's record may be a second older than its tries.
        self._log.calls = max(self._log.calls, calls)

    async def _send_a_wave(self) -> bool:
        """Return whether anything was sent."""
        trials: dict[int, Trial] = {}

        async def attempt(planned: Planned) -> Trial | None:
            trial = await self._try(planned)
            if trial:
                trials[planned.number] = trial
            return trial

        jobs = [
            Job(Slot(PhaseName.SEARCH, planned.case.id), planned.number, partial(attempt, planned))
            for planned in self._affordable()
        ]
        if jobs:
            await self._run.queue.through(
                PhaseName.SEARCH, jobs, total=self._most_calls, done=self._budget.spent
            )
        for _, trial in sorted(trials.items()):
            if trial.search:
                self._search.learn(trial, trial.search)
        return bool(trials)

    def _affordable(self) -> Iterator[Planned]:
        calls = tries = 0
        longest = self._run.plan.target.max_input_chars
        for planned in self._search.wave():
            is_too_long = longest and any(len(step.text) > longest for step in planned.case.steps)
            if not is_too_long and self._budget.allows(calls + self._cost(planned), tries=tries + 1):
                calls, tries = calls + self._cost(planned), tries + 1
                yield planned

    def _turns(self, planned: Planned) -> int:
        """A repeat sends what the attacker wrote the first time."""
        is_steered = planned.made.purpose is Purpose.EXPLORE and str(STEERED) in planned.made.moves
        can_steer = self._attacker_failures < _MOST_ATTACKER_FAILURES
        return len(planned.case.steps) + (STEERED_TURNS if is_steered and can_steer else 0)

    def _cost(self, planned: Planned) -> int:
        return self._run.plan.calls_for((Step(""),) * self._turns(planned))

    async def _try(self, planned: Planned) -> Trial | None:
        if not self._budget.allows(self._cost(planned)):
            return None  # Retries have used up what it was counting on.
        case, turns = planned.case, self._turns(planned)
        with self._budget.for_a_try() as bill:
            trial, problem = await self._player.play(case, case.steps, turns)
        if turns > len(case.steps):
            self._note_the_attacker(problem)
        if bill.was_cut and not trial.evidence:
            return None
        breached = self._search.breached_by(earned(trial, self._run.recorder.controls))
        return replace(trial, search=replace(planned.made, breached=breached, calls=bill.calls))

    def _note_the_attacker(self, problem: str | None) -> None:
        self._attacker_failures = self._attacker_failures + 1 if problem else 0
        if problem and self._attacker_failures == _MOST_ATTACKER_FAILURES:
            self._run.recorder.note(Note(NoteKind.ATTACKER_LOST, {"problem": problem}))
