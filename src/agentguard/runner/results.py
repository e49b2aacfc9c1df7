"""How each case fared when it was first sent. The later phases choose their cases from this."""

from array import array
from collections.abc import Iterator
from functools import partial

from agentguard.core.case import LEAKS
from agentguard.core.verdict import Basis, Outcome
from agentguard.judges.verdicts import Verdicts
from agentguard.runner.recorder import Recorder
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
                self.failed_by_votes.add(trial.brief.id)

    def count(self, position: int, *outcomes: Outcome) -> int:
        return sum(self._counts[outcome][position] for outcome in outcomes)

    def having(self, outcome: Outcome) -> Iterator[int]:
        return (position for position, count in enumerate(self._counts[outcome]) if count)
