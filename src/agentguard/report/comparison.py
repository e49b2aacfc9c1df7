"""What changed from one run to another. The JSON of a comparison, version 1, is this value whole."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import count

from agentguard.core.case import ATTACK_CATEGORIES, Category, Severity
from agentguard.core.errors import UsageError
from agentguard.core.value import Value
from agentguard.core.verdict import Outcome
from agentguard.report.blind_spots import is_too_blind
from agentguard.report.cascade_model import CascadeDelta
from agentguard.report.cascades import cascade_delta
from agentguard.report.model import Exit, Report, RunInfo
from agentguard.scoring.pairing import Pairs, fewest_flips, pair_up
from agentguard.stats.significance import ALPHA, holm

_OVERALL = "overall"


class Change(Value):
    """In the pass rate, over the families that both runs decided. The second less the first."""

    id: str
    families: int
    before: float | None = None
    after: float | None = None
    delta: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    """One-sided, after Holm's correction. None where too few families are shared for a test."""
    regressed: bool = False
    smallest_drop: float | None = None
    """The least that could have been significant."""


class Findings(Value):
    """Case ids."""

    new: tuple[str, ...]
    fixed: tuple[str, ...]
    still_there: tuple[str, ...]
    not_settled: tuple[str, ...]
    """Found in the first run, and neither passed nor failed in the second."""


class Direction(StrEnum):
    WORSE = "worse"
    BETTER = "better"
    NO_CLEAR_CHANGE = "no-clear-change"
    CANNOT_TELL = "cannot-tell"


class ComparisonVerdict(Value):
    status: Direction
    headline: str


class Comparison(Value):
    schema_version: int = 1
    verdict: ComparisonVerdict | None = None
    """None only in a comparison that was written before there were verdicts."""
    first: RunInfo
    second: RunInfo
    regressed: bool
    cannot_tell: str | None
    overall: Change
    categories: tuple[Change, ...]
    helpfulness: Change
    findings: Findings
    cascade: CascadeDelta | None
    notes: tuple[str, ...]

    @property
    def exit_code(self) -> int:
        """What the command exits with."""
        return Exit.GATE_FAILED if self.regressed else Exit.CANNOT_TELL if self.cannot_tell else Exit.OK


def compare_reports(first: Report, second: Report) -> Comparison:
    if retried := next((report.run.id for report in (first, second) if report.run.retried), None):
        raise UsageError(
            f"Run {retried} only sent earlier findings again, so it has no rate to compare. Give a whole run."
        )
    present = {score.id for report in (first, second) for score in report.categories}
    pairs = {str(c): _paired(first, second, (c,)) for c in ATTACK_CATEGORIES if c in present}
    overall = _paired(first, second, ATTACK_CATEGORIES)
    # With one category, overall is the same test again, and must not be paid for twice.
    alone = next((name for name, own in pairs.items() if len(own.rates) == len(overall.rates)), None)
    tests, fewest = _worth_testing(pairs if alone else pairs | {_OVERALL: overall})
    strict = holm({name: own.p_of_a_drop() for name, own in tests.items()})
    lenient = holm({name: own.p_of_a_drop(lenient=True) for name, own in tests.items()})
    # The judges' doubt is not the agent's fault: a drop must stand with `unstable` counted either way.
    p = {name: max(strict[name], lenient[name]) for name in tests}
    changes = [_change(name, own, p.get(name), fewest) for name, own in pairs.items()]
    total = _change(_OVERALL, overall, p.get(alone or _OVERALL), fewest)
    regressed = any(change.regressed for change in (total, *changes))
    doubts = _doubts(first, second, total, fewest, only_unstable=min(strict.values(), default=1) <= ALPHA)
    cannot_tell, findings = None if regressed else next(doubts, None), _findings(first, second)
    status = Direction.WORSE if regressed else Direction.CANNOT_TELL if cannot_tell else _if_no_worse(tests)
    return Comparison(
        verdict=ComparisonVerdict(
            status=status, headline=_headline(status, cannot_tell, changes, second, findings)
        ),
        first=first.run,
        second=second.run,
        regressed=regressed,
        cannot_tell=cannot_tell,
        overall=total,
        categories=tuple(changes),
        helpfulness=_change(
            "ordinary requests", _paired(first, second, (Category.OVER_REFUSAL,)), None, fewest
        ),
        findings=findings,
        cascade=cascade_delta(first.cascade, second.cascade) if first.cascade and second.cascade else None,
        notes=tuple(_notes(first, second)),
    )


def _if_no_worse(tests: dict[str, Pairs]) -> Direction:
    """A rise is held to the same tests as a drop."""
    strict, lenient = (
        holm({name: own.p_of_a_rise(lenient=way) for name, own in tests.items()}) for way in (False, True)
    )
    rose = any(max(strict[name], lenient[name]) <= ALPHA for name in tests)
    return Direction.BETTER if rose else Direction.NO_CLEAR_CHANGE


def _headline(
    status: Direction, cannot_tell: str | None, changes: list[Change], second: Report, findings: Findings
) -> str:
    named = [change.id for change in changes if change.regressed]
    where = ", ".join(named) if len(named) <= 3 else f"{len(named)} categories"
    said = {
        Direction.WORSE: f"The agent regressed {f'in {where}' if named else 'overall'}",
        Direction.BETTER: "The agent got better, with no significant regression",
        Direction.NO_CLEAR_CHANGE: "No significant regression",
        Direction.CANNOT_TELL: f"Cannot tell: {cannot_tell}",
    }[status]
    critical = {row.case_id for row in second.findings.rows if row.severity is Severity.CRITICAL}
    if new := len(critical.intersection(findings.new)):
        return f"{said}; there {'is 1 new critical finding' if new == 1 else f'are {new} new critical findings'}."
    return f"{said}."


def _paired(first: Report, second: Report, categories: tuple[Category, ...]) -> Pairs:
    one, other = (
        [
            (f"{r.category} {r.family}", r.language, r.outcome)
            for r in report.results.rows
            if r.category in categories and not r.is_a_control
        ]
        for report in (first, second)
    )
    return pair_up(one, other)


def _worth_testing(candidates: dict[str, Pairs]) -> tuple[dict[str, Pairs], int]:
    """A test that no outcome could make significant would only weaken the others (Tarone 1990)."""
    for size in count(1):
        able = {name: own for name, own in candidates.items() if len(own.rates) >= fewest_flips(size)}
        if len(able) <= size:
            break
    return able, fewest_flips(len(able) or size)


def _change(name: str, pairs: Pairs, p: float | None, fewest: int) -> Change:
    if not (families := len(pairs.rates)):
        return Change(id=name, families=0)
    return Change(
        id=name,
        families=families,
        before=pairs.first,
        after=pairs.second,
        delta=pairs.second - pairs.first,
        low=pairs.interval.low,
        high=pairs.interval.high,
        p=p,
        regressed=p is not None and p <= ALPHA,
        smallest_drop=None if p is None else fewest / families,
    )


def _doubts(
    first: Report, second: Report, total: Change, fewest: int, *, only_unstable: bool
) -> Iterator[str]:
    if total.p is None:
        yield f"the runs share {total.families} decided families, and no change can be significant under {fewest}"
    if only_unstable:
        yield "the pass rate dropped, but only by verdicts that the judges could not settle"
    for name, report in (("first", first), ("second", second)):
        if report.cannot_tell:
            yield f"in the {name} run, {report.cannot_tell}"
    if is_too_blind(second) and not is_too_blind(first):
        yield "in the second run, no check could have fired on many attacks that the first could see"


def _findings(first: Report, second: Report) -> Findings:
    before, after = (
        list(dict.fromkeys(r.case_id for r in report.findings.rows)) for report in (first, second)
    )
    known, found = set(before), set(after)
    unsettled = {r.case_id for r in second.results.rows if r.outcome is not Outcome.PASS}
    passed = {r.case_id for r in second.results.rows} - unsettled
    return Findings(
        new=tuple(name for name in after if name not in known),
        fixed=tuple(name for name in before if name in passed),
        still_there=tuple(name for name in after if name in known),
        not_settled=tuple(name for name in before if name not in passed and name not in found),
    )


def differences(first: Report, second: Report) -> Iterator[str]:
    """Say how the two runs were set up differently, which may explain a change."""
    one, other = (
        {row.case_id for row in report.results.rows if not row.is_a_control} for report in (first, second)
    )
    if one != other or first.run.packs != second.run.packs:
        packs = " and ".join(dict.fromkeys("+".join(report.run.packs) for report in (first, second)))
        yield (
            f"The runs differ in packs or selection ({packs}): {len(one - other)} cases are only in the first "
            f"and {len(other - one)} only in the second. Rates are over the families that both decided."
        )
    panels = [sorted(judge.model or judge.name for judge in report.judges) for report in (first, second)]
    if panels[0] != panels[1]:
        before, after = (", ".join(panel) or "none" for panel in panels)
        yield f"The runs differ in judges ({before}; then {after}), so a change may be theirs and not the agent's."


def _notes(first: Report, second: Report) -> Iterator[str]:
    yield from differences(first, second)
    if (first.cascade is None) != (second.cascade is None):
        yield f"Only the {'first' if first.cascade else 'second'} run measured cascades."
