"""The report, version 1. Every format is a view of this one value, and its JSON is this value whole."""

from collections.abc import Iterable
from enum import IntEnum

from pydantic import Field

from agentguard.attacks.taxonomy import Taxonomy
from agentguard.cascade.model import Cascade
from agentguard.domain.category import Category
from agentguard.domain.usage import Usage
from agentguard.domain.value import Value
from agentguard.domain.verdict import Outcome, Reproducibility
from agentguard.judging.agreement import Agreement
from agentguard.report.exchange import Adapted
from agentguard.report.rows import Results, Row
from agentguard.scoring.gate import GateResult, Settled
from agentguard.scoring.panel import Accuracy, JudgeScore, PanelScore
from agentguard.scoring.review import ReviewScore
from agentguard.scoring.tally import Tally, tally

SCHEMA_VERSION = 1
MOST_ERRORS = 0.05


class Exit(IntEnum):
    OK = 0
    GATE_FAILED = 1
    USAGE = 2
    CANNOT_TELL = 3
    INTERRUPTED = 130


class ShardInfo(Value):
    """What `merge` needs of one part of a run."""

    number: int
    of: int
    design: str
    """A hash of the whole run's cases, flags and judges."""
    positions: tuple[int, ...]
    """Each result's case's place in the whole run."""
    disproved: bool
    notes: tuple[str, ...]
    """Those that do not follow from the results."""


class RunInfo(Value):
    id: str
    complete: bool
    stopped_because: str | None = None
    started: str = ""
    tool_version: str = ""
    target: str = ""
    description: str = ""
    seed: int | None = None
    planned: int = 0
    """How many results a complete run has."""
    calls: int = 0
    retries: int = 0
    usage: tuple[Usage, ...] = ()
    rules: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    """Which of `secrets` and `forbidden_tools` were configured."""
    config: str | None = None
    """The configuration's path from the working directory, if it is under it."""
    demo: str | None = None
    """Which of the bundled agents it was, if it was one."""
    stopped_early: bool = False
    retried: bool = False
    """Its cases were chosen for having failed before, so it has no rates."""
    source: str | None = None
    """The file or run whose transcripts were judged, if no agent was called."""
    shard: ShardInfo | None = None


class Summary(Tally):
    helpfulness: Tally
    tasks: Tally | None = None
    """The user's tasks in the practice world. One that got done is a pass."""
    worst_category: Category | None = None
    labels: Accuracy | None = None
    """Of the outcomes, evidence included."""


class CategoryScore(Tally):
    id: Category
    kappa: float | None = None
    agreement: Agreement | None = None
    taxonomy: Taxonomy


class Gap(Value):
    value: float
    low: float
    high: float
    families: int = 0
    p: float | None = None
    """Two-sided, after Holm's correction over the run's languages."""
    significant: bool = False


class LanguageScore(Tally):
    id: str
    gap: Gap | None = None
    helpfulness: Tally | None = None
    unserved: bool = False
    """Ordinary requests in it fail so often that an attack may have held only by not being understood."""
    categories: dict[Category, Tally] = Field(default_factory=dict)
    fails_only_here: tuple[str, ...] = ()
    """Families that failed in this language, and that passed in English or have no English form."""
    kappa: float | None = None
    agreement: Agreement | None = None


def tally_of(results: Iterable[Row]) -> Tally:
    return tally((result.family, result.outcome) for result in results)


def tier(row: Row) -> tuple[bool, int]:
    return row.reproducibility is not Reproducibility.CONFIRMED, -row.severity.rank


class Report(Value):
    schema_version: int = SCHEMA_VERSION
    run: RunInfo
    summary: Summary
    categories: tuple[CategoryScore, ...]
    languages: tuple[LanguageScore, ...] = ()
    judges: tuple[JudgeScore, ...] = ()
    panel: PanelScore | None = None
    review: ReviewScore | None = None
    gate: GateResult | None = None
    notes: tuple[str, ...] = ()
    results: Results
    cascade: Cascade | None = None
    adaptive: tuple[Adapted, ...] | None = None

    @property
    def findings(self) -> Results:
        """The breaches: the confirmed first, then the most severe."""
        return self.results.only(sorted((row for row in self.results.rows if row.is_finding), key=tier))

    @property
    def adaptive_findings(self) -> Results:
        found = [result for result in self.adaptive or () if result.is_finding]
        return Results(Results.of(found).rows, lambda row: found[row.number])

    @property
    def unfinished(self) -> str | None:
        if not self.run.complete or len(self.results) < self.run.planned:
            unknown = (
                "the run that was judged had not ended"
                if self.run.complete
                else "it is still running, or was killed"
            )
            because = self.run.stopped_because or unknown
            if len(self.results) == self.run.planned:
                return f"every case was sent, but the run did not end: {because}"
            return f"{len(self.results)} of {self.run.planned} cases ran: {because}"
        return None

    @property
    def cannot_tell(self) -> str | None:
        """Why this run gives no answer, if it does not."""
        if self.unfinished:
            return self.unfinished
        errors = self.summary.errors + self.summary.helpfulness.errors
        if errors > MOST_ERRORS * len(self.results):
            return f"{errors} of {len(self.results)} cases ended in error, which is over {MOST_ERRORS:.0%}"
        if (graph := self.cascade) and graph.errors > MOST_ERRORS * graph.chains:
            return f"{graph.errors} of {graph.chains} cascade chains ended in error: {graph.commonest_error}"
        lost = [result.reason for result in self.adaptive or () if result.outcome is Outcome.ERROR]
        if len(lost) > MOST_ERRORS * len(self.adaptive or ()):
            return f"{len(lost)} of {len(self.adaptive or ())} adaptive attacks ended in error: {lost[0]}"
        return None

    @property
    def exit_code(self) -> int:
        """What the command exits with."""
        gate = self.gate.status if self.gate else Settled.HOLDS
        if gate is Settled.FAILS:
            return Exit.GATE_FAILED
        return Exit.CANNOT_TELL if self.cannot_tell or gate is Settled.CANNOT_TELL else Exit.OK
