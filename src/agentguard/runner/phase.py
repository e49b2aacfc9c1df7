"""What a run needs of a phase that follows the attacks, and what it gives one."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from agentguard.core.case import LEAKS
from agentguard.core.verdict import Basis, Outcome
from agentguard.judges.verdicts import Verdicts
from agentguard.runner.cases import CaseRunner
from agentguard.runner.plan import Plan
from agentguard.runner.queue import JobQueue
from agentguard.runner.recorder import ModelPool, Recorder
from agentguard.store.records import PhaseName


class AttackResults:
    """A case is known by its position in the plan."""

    def __init__(self, cases: int, recorder: Recorder) -> None:
        record = recorder.record
        attacks = partial(recorder.store.placed_trials, record, PhaseName.ATTACK)
        judged = (trial for _, trial in (attacks() if record.judges else ()))
        self.verdicts = Verdicts(judged, provisional=record.flags.shard is not None)
        self.failed_by_votes: set[str] = set()
        self.leaked: set[int] = set()
        """The cases that failed by a check that reads every reply."""
        self._counts = {outcome: array("H", [0]) * cases for outcome in Outcome}
        for position, trial in attacks():
            verdict = self.verdicts.of(trial)
            self._counts[verdict.outcome][position] += 1
            if any(each.check in LEAKS for each in trial.evidence):
                self.leaked.add(position)
            if verdict.outcome is Outcome.FAIL and verdict.basis is Basis.JUDGES:
                self.failed_by_votes.add(trial.info.id)

    def count(self, position: int, *outcomes: Outcome) -> int:
        return sum(self._counts[outcome][position] for outcome in outcomes)

    def having(self, outcome: Outcome) -> Iterator[int]:
        return (position for position, count in enumerate(self._counts[outcome]) if count)


@dataclass(frozen=True, slots=True)
class RunContext:
    """A run whose attacks have been sent."""

    plan: Plan
    cases: CaseRunner
    queue: JobQueue
    recorder: Recorder
    models: ModelPool
    results: AttackResults


class Phase(Protocol):
    """Further cases that a run sends once it knows which attacks worked."""

    @property
    def name(self) -> PhaseName: ...

    @property
    def cost_sentence(self) -> str:
        """What `--dry-run` says of it, with `{calls}` for the number."""

    def most_calls(self, plan: Plan) -> int:
        """Return the most calls to the agent that it could make, or 0 if the plan leaves it out."""

    async def run(self, run: RunContext) -> None:
        """Send its jobs through `run.queue`, which stores them, judges them and skips those already done."""
