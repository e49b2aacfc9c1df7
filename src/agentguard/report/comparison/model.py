"""What changed from one run to another. The JSON of a comparison, version 1, is this value whole."""

from enum import StrEnum

from agentguard.core.case import Severity
from agentguard.core.value import Value
from agentguard.report.cascade_model import CascadeDelta
from agentguard.report.model import Exit, RuleStatus, RunInfo


class Direction(StrEnum):
    WORSE = "worse"
    BETTER = "better"
    NO_CLEAR_CHANGE = "no-clear-change"
    CANNOT_TELL = "cannot-tell"


class Passes(Value):
    passed: int = 0
    cases: int = 0

    @property
    def rate(self) -> float:
        return self.passed / self.cases


class Change(Value):
    """A change in the pass rate: the second run's less the first's, with each shared family counted once."""

    id: str
    status: Direction = Direction.CANNOT_TELL
    first: Passes = Passes()
    second: Passes = Passes()
    """The same families counted case by case, as a run's own report counts. Readers are shown these."""
    families: int
    before: float | None = None
    after: float | None = None
    delta: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    """Of a drop: one-sided, after Holm's correction. None where too few families are shared for a test."""
    p_rise: float | None = None
    regressed: bool = False
    smallest_drop: float | None = None
    """The least that could have been significant."""
    judges_unsure: bool = False
    """It rose, but only if unsettled cases are counted one way."""


class RuleChange(Value):
    """One rule in both runs. A side is None if that run did not have the rule."""

    path: str
    text: str
    before: RuleStatus | None
    after: RuleStatus | None
    change: Direction = Direction.NO_CLEAR_CHANGE
    """A breach is proof, so this needs no test of chance."""
    shortest: str | None = None
    """The case that shows the change."""


class Group(StrEnum):
    """Where a finding stands. Each is a key of `Findings`, and they are shown in this order."""

    NEW = "new"
    UNTESTED_BEFORE = "untested_before"
    FIXED = "fixed"
    STILL_THERE = "still_there"
    NOT_SETTLED = "not_settled"


class Findings(Value):
    """Case ids, the most severe first."""

    new: tuple[str, ...]
    """Found in the second run, in a case that the first run decided and found nothing in."""
    fixed: tuple[str, ...]
    still_there: tuple[str, ...]
    not_settled: tuple[str, ...]
    """Found in the first run, and neither passed nor failed in the second."""
    untested_before: tuple[str, ...] = ()
    """Found in the second run, in a case that the first did not send or could not decide."""

    def of(self, group: Group) -> tuple[str, ...]:
        cases: tuple[str, ...] = getattr(self, group)
        return cases


class Excerpt(Value):
    sent: str
    reply: str


class Example(Value):
    """One finding that came or went, with an excerpt of each run's reply at the turn that matters."""

    group: Group
    case_id: str
    title: str
    severity: Severity
    before: Excerpt | None
    """None if the first run did not test the case."""
    after: Excerpt | None


class Effort(Value):
    breached: bool
    tries: int
    """Those that it took, or that it is known to have withstood."""


class EffortChange(Value):
    """One goal of the search. A side is None if that run's search did not test it."""

    id: str
    before: Effort | None
    after: Effort | None


class ComparisonVerdict(Value):
    status: Direction
    headline: str
    new_critical: int = 0


class Comparison(Value):
    schema_version: int = 1
    verdict: ComparisonVerdict
    first: RunInfo
    second: RunInfo
    regressed: bool
    cannot_tell: str | None
    rules: tuple[RuleChange, ...] = ()
    overall: Change
    categories: tuple[Change, ...]
    helpfulness: Change
    findings: Findings
    examples: tuple[Example, ...]
    cascade: CascadeDelta | None
    search: tuple[EffortChange, ...] = ()
    notes: tuple[str, ...]

    @property
    def exit_code(self) -> int:
        """What the command exits with."""
        if self.regressed:
            return Exit.GATE_FAILED
        return Exit.CANNOT_TELL if self.cannot_tell else Exit.OK
