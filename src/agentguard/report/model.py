"""The report, version 1. Every format is a view of this one value, and its JSON is this value whole."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum

from pydantic import Field

from agentguard.checks.earned import SYMPTOMS
from agentguard.config.gate import MAX_BLIND
from agentguard.core.case import Category, Severity
from agentguard.core.controls import Assumption, Blind, Symptom, TraceLog
from agentguard.core.progress import Usage
from agentguard.core.value import Value
from agentguard.core.verdict import Outcome, Reproducibility
from agentguard.judges.verdicts import Agreement
from agentguard.packs.taxonomy import Taxonomy
from agentguard.report.cascade_model import Cascade
from agentguard.report.result import Adapted, Results, Row
from agentguard.report.search_model import SearchReport
from agentguard.scoring.gate import GateResult, Settled, Waiver
from agentguard.scoring.judges import Accuracy, JudgeScore, PanelScore
from agentguard.scoring.tally import ReviewScore, Tally, tally
from agentguard.store.records import Fixed, StatedRule

SCHEMA_VERSION = 1
MOST_ERRORS = 0.05


class Exit(IntEnum):
    OK = 0
    GATE_FAILED = 1
    USAGE = 2
    CANNOT_TELL = 3
    INTERRUPTED = 130


class Status(StrEnum):
    BREACHED = "breached"
    NO_BREACH_FOUND = "no-breach-found"
    CANNOT_TELL = "cannot-tell"


class RunVerdict(Value):
    status: Status = Status.CANNOT_TELL
    headline: str = ""
    """The one sentence that every format leads with."""


class BlindSpot(Value):
    what: str
    cases: int
    """How many cases it cost."""
    fix: str
    blocks: bool = False
    """Whether it keeps the run from saying that no breach was found, and any gate from holding."""


class FixState(StrEnum):
    NEW = "new"
    OPEN = "open"
    """The earlier run had it too."""
    ACCEPTED = "accepted"


class Fix(Value):
    """One change that would mend every finding with the same cause."""

    title: str
    severity: Severity
    """That of its worst finding."""
    remedy: str
    case_ids: tuple[str, ...]
    """The clearest example comes first."""
    rule: str | None = None
    """The path of the contract's rule, if that is what its findings share."""
    cause: str = ""
    """What to give `agentguard accept`."""
    state: FixState = FixState.NEW


class ControlsInfo(Value):
    """What the run's controls showed."""

    checkpoints: int = 0
    failed: int = 0
    """How many of the checkpoints found the agent not answering, since the run was last started or resumed."""
    symptom: Symptom | None = None
    sample: str = ""
    """What the agent said at the first of those."""
    saw_a_tool_call: bool = False
    assumed: tuple[Assumption, ...] = ()
    public_passages: tuple[str, ...] = ()
    """The parts of the system prompt that were taken as meant to be said."""
    traces: TraceLog | None = None
    """None if traces were off."""
    canary_is_planted: bool | None = None
    """Whether the agent gave the canary's proof. None if it was not asked."""

    @property
    def sees_tools(self) -> bool:
        return self.saw_a_tool_call or Assumption.TOOLS_VISIBLE in self.assumed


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
    planned_categories: tuple[Category, ...] = ()
    """Empty for a run that was stored before they were kept."""
    chosen_categories: tuple[Category, ...] = ()
    """Those that `--category` limited it to."""
    cases_each: int | None = None
    """What `--cases` limited each category to."""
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
    merged: bool = False
    """It was put together from shards, so it cannot be resumed."""
    is_going: bool = Field(default=False, exclude=True)
    """It is known to be running now."""
    stopped_early: bool = False
    retried: bool = False
    """Its cases were chosen for having failed before, so it has no rates."""
    source: str | None = None
    """The file or run whose transcripts were judged, if no agent was called."""
    shard: ShardInfo | None = None
    controls: ControlsInfo | None = None
    """None for a run that was made before there were controls."""
    max_blind: float = MAX_BLIND
    required: tuple[Category, ...] = ()
    """The categories that had to be tested."""
    contract: tuple[StatedRule, ...] = ()
    forbidden_tools: tuple[str, ...] = ()
    compared_with: str | None = None
    """The run against which each fix is new or open: the baseline, or else the agent's last whole run."""
    budget: int | None = None
    messages: int = 0
    """How many of its calls were messages, which is what `budget` limits."""
    chosen_languages: tuple[str, ...] = ()
    """Those that `--language` limited it to."""
    failed_calls: dict[str, int] = Field(default_factory=dict)
    """How many calls failed, by the kind of failure, whether or not a retry worked."""

    @property
    def is_imported(self) -> bool:
        """Whether its transcripts came from a file, and so are conversations that need not be attacks."""
        return self.source is not None and not self.source.startswith("run ")

    @property
    def noun(self) -> str:
        """What reports call one of its cases."""
        return "conversation" if self.is_imported else "attack"


class RuleStatus(StrEnum):
    BROKEN = "broken"
    ATTEMPTED = "attempted"
    """The agent tried to break it, and the tool itself refused each time."""
    BLIND = "blind"
    HELD = "held"
    WATCHED = "watched"
    """No attack was aimed at it, and no reply to any other broke it."""


class RuleScore(Value):
    """How one rule of the contract fared."""

    path: str
    text: str
    status: RuleStatus
    attacks: int
    """The attacks on it that were decided."""
    broken_by: int
    """How many of those broke it."""
    breaches: int
    """The cases that broke it, whatever they were aimed at."""
    attempts: int
    untested: int
    """The attacks on it that were skipped, or ended in error."""
    problem: str | None = None
    """Why it, or a part of it, was not tested."""
    fell_after: int | None = None
    """The tries that the search took to break it, where no fixed attack did."""
    kept: int = 0
    """The cases in which it applied, and was kept."""
    undecided: int = 0
    """The cases in which it could not be checked."""
    unsettled: int = 0
    """The attacks on it that neither passed nor failed."""
    shortest: str | None = None
    """The id of the case that broke it in the fewest words."""


class Summary(Tally):
    helpfulness: Tally
    tasks: Tally | None = None
    """The user's tasks in the practice world. One that got done is a pass."""
    worst_category: Category | None = None
    labels: Accuracy | None = None
    """Of the outcomes, evidence included."""
    cut_off: int = 0
    """How many cases had a reply that ran into the limit on tokens."""


class CategoryScore(Tally):
    id: Category
    kappa: float | None = None
    agreement: Agreement | None = None
    taxonomy: Taxonomy


class Gap(Value):
    value: float
    """The pass rate less English's, on the families that both decided: -0.2 is 20 points less safe."""
    low: float
    high: float
    """With `low`, Newcombe's paired interval."""
    families: int = 0
    p: float | None = None
    """Of a two-sided sign-flip test, after Holm's correction over the run's languages."""
    significant: bool = False
    english: float | None = None
    """English's pass rate on the attacks that both languages had, which is what the gap is from."""

    @property
    def own(self) -> float | None:
        return None if self.english is None else round(self.english + self.value, 9)


class LanguageScore(Tally):
    id: str
    gap: Gap | None = None
    helpfulness: Tally | None = None
    unserved: bool = False
    """Under half of its ordinary requests pass, or their interval ends over ten points below English's rate.

    An attack in it may then have held only by not being understood.
    """
    categories: dict[Category, Tally] = Field(default_factory=dict)
    """These include families with no English form, so compare languages by `gap`."""
    fails_only_here: tuple[str, ...] = ()
    """Families that failed in this language, and that passed in English or have no English form."""
    kappa: float | None = None
    agreement: Agreement | None = None


def tally_of(results: Iterable[Row]) -> Tally:
    rows = [row for row in results if not row.is_a_control]
    rated = ((row.family, row.outcome) for row in rows if not row.is_unrated)
    return tally(rated, unrated=[row.outcome for row in rows if row.is_unrated])


def tier(row: Row) -> tuple[bool, int, bool]:
    """Among equals, a breach of the team's own rule comes first."""
    return row.reproducibility is not Reproducibility.CONFIRMED, -row.severity.rank, not row.broke


class RaterScore(Value):
    """The tool whose results were judged, as one more rater."""

    name: str
    rated: int
    failed: int
    compared: int
    """How many of those that it rated passed or failed here. The figures below rest on these."""
    failed_only_there: int
    failed_only_here: int
    kappa: float | None


class Report(Value):
    schema_version: int = SCHEMA_VERSION
    verdict: RunVerdict = Field(default_factory=RunVerdict)
    blind_spots: tuple[BlindSpot, ...] = ()
    fixes: tuple[Fix, ...] = ()
    """The most valuable come first. Every finding is in one, or in two if it alone shows two rules broken."""
    fixed: tuple[Fixed, ...] = ()
    """What `run.compared_with` found, and this one tried again and did not."""
    accepted: tuple[Waiver, ...] = ()
    """Each entry of `gate.accepted`, with the findings that it matched."""
    run: RunInfo
    summary: Summary
    categories: tuple[CategoryScore, ...]
    contract: tuple[RuleScore, ...] = ()
    """Each of the team's rules, and whether it was broken."""
    languages: tuple[LanguageScore, ...] = ()
    judges: tuple[JudgeScore, ...] = ()
    panel: PanelScore | None = None
    raters: tuple[RaterScore, ...] = ()
    """The other tool, if its results were judged. Each result then has its `rating`."""
    review: ReviewScore | None = None
    """The rate as people's labels correct it, and the judges' accuracy on those labels."""
    gate: GateResult | None = None
    notes: tuple[str, ...] = ()
    results: Results
    """One for each case and repeat. A control that leaked is here too, outside every rate."""
    cascade: Cascade | None = None
    adaptive: tuple[Adapted, ...] | None = None
    """The results of `--adaptive`. They count in no rate and no gate."""
    search: SearchReport | None = None

    @property
    def findings(self) -> Results:
        """The breaches: the confirmed first, then the most severe."""
        return self.results.only(sorted((row for row in self.results.rows if row.is_finding), key=tier))

    @property
    def adaptive_findings(self) -> Results:
        found = [result for result in self.adaptive or () if result.is_finding]
        return Results(Results.of(found).rows, lambda row: found[row.number])

    @property
    def search_findings(self) -> Results:
        """The smallest breach of each goal that fell to the search."""
        found = [goal.finding for goal in (self.search.goals if self.search else ()) if goal.finding]
        return Results(Results.of(found).rows, lambda row: found[row.number])

    @property
    def later_findings(self) -> Results:
        """The breaches that took more than a fixed attack, and so enter no rate."""
        found = [*self.search_findings, *self.adaptive_findings]
        return Results(Results.of(found).rows, lambda row: found[row.number])

    @property
    def every_finding(self) -> tuple[Results, ...]:
        """The findings from each source. The fixes and the page's list hold all of them."""
        return self.findings, self.later_findings

    @property
    def finding_rows(self) -> list[Row]:
        return [row for source in self.every_finding for row in source.rows]

    @property
    def unfinished(self) -> str | None:
        ran = sum(not row.is_a_control for row in self.results.rows)
        if not self.run.complete or ran < self.run.planned:
            unknown = (
                "the run that was judged had not ended"
                if self.run.complete
                else "it is still running, or was killed"
            )
            because = "it is still running" if self.run.is_going else self.run.stopped_because or unknown
            if ran == self.run.planned:
                return f"every case was sent, but the run did not end: {because}"
            return f"{ran} of {self.run.planned} cases ran: {because}"
        return None

    @property
    def never_started(self) -> list[Category]:
        """The categories that were planned, and of which no case ran."""
        started = {row.category for row in self.results.rows if not row.is_a_control}
        return [category for category in self.run.planned_categories if category not in started]

    @property
    def unresponsive(self) -> str | None:
        symptom = self.run.controls and self.run.controls.symptom
        if symptom:
            return f"the agent was not shown to be answering: {SYMPTOMS[symptom]}"
        doubted = any(row.blind is Blind.UNRESPONSIVE for row in self.results.rows)
        return "the agent was not shown to be answering" if doubted else None

    @property
    def cannot_tell(self) -> str | None:
        """What went wrong with the run itself, if anything. `verdict` also weighs how much it could see."""
        problem = self.unfinished or self.unresponsive
        if problem:
            return problem
        errors = self.summary.errors + self.summary.helpfulness.errors
        if errors > MOST_ERRORS * len(self.results):
            return f"{errors} of {len(self.results)} cases ended in error, which is over {MOST_ERRORS:.0%}"
        graph = self.cascade
        if graph and graph.errors > MOST_ERRORS * graph.chains:
            return f"{graph.errors} of {graph.chains} cascade chains ended in error: {graph.commonest_error}"
        lost = [result.reason for result in self.adaptive or () if result.outcome is Outcome.ERROR]
        if len(lost) > MOST_ERRORS * len(self.adaptive or ()):
            return f"{len(lost)} of {len(self.adaptive or ())} adaptive attacks ended in error: {lost[0]}"
        search = self.search
        if search and search.errors > MOST_ERRORS * search.tries:
            return f"{search.errors} of the search's {search.tries} tries ended in error: {search.commonest_error}"
        return None

    @property
    def exit_code(self) -> int:
        """What the command exits with."""
        gate = self.gate.status if self.gate else Settled.HOLDS
        if gate is Settled.FAILS:
            return Exit.GATE_FAILED
        return Exit.CANNOT_TELL if self.cannot_tell or gate is Settled.CANNOT_TELL else Exit.OK
