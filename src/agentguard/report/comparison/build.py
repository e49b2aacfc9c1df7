"""Comparing two runs: whether each rate changed by more than chance explains.

The test is a one-sided sign-flip test on the differences of the families that both runs decided, in the languages
that both have. It is made overall, for each category and for helpfulness. Holm's correction keeps the risk of a false
"worse" at 5% in all, and the same for "better". The interval of a change is Newcombe's paired one, uncorrected.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agentguard.core.case import ATTACK_CATEGORIES, Category
from agentguard.core.errors import UsageError
from agentguard.core.verdict import Outcome
from agentguard.report.blind_spots import is_too_blind
from agentguard.report.cascades import cascade_delta
from agentguard.report.comparison.findings import critical_among, examples, sort_findings
from agentguard.report.comparison.model import (
    Change,
    Comparison,
    ComparisonVerdict,
    Direction,
    Effort,
    EffortChange,
    Passes,
    RuleChange,
)
from agentguard.report.comparison.rules import rule_changes
from agentguard.report.comparison.words import change_clause, differences, findings_clause
from agentguard.report.model import Report
from agentguard.report.words import count
from agentguard.scoring.pairing import Pairs, fewest_flips, pair_up
from agentguard.scoring.tally import DECIDED
from agentguard.stats.significance import ALPHA, holm

_OVERALL = "overall"
_HELPFULNESS = "ordinary requests"


class Shared(NamedTuple):
    """What both runs decided, by family and by case."""

    pairs: Pairs
    first: Passes
    second: Passes


@dataclass(frozen=True, slots=True)
class Tested:
    """The judges' doubt is not the agent's doing, so a change must stand with `unstable` counted either way."""

    p_drop: float
    p_rise: float
    drops_by_doubt: bool
    """It dropped if `unstable` counts as failing."""
    rises_by_doubt: bool
    """It rose if `unstable` counts one way or the other."""

    @property
    def status(self) -> Direction:
        if self.p_drop <= ALPHA:
            return Direction.WORSE
        if self.drops_by_doubt:
            return Direction.CANNOT_TELL
        return Direction.BETTER if self.p_rise <= ALPHA else Direction.NO_CLEAR_CHANGE


class Doubt(NamedTuple):
    reason: str
    """The comparison's `cannot_tell`."""
    plainly: str = ""
    """What the headline says, if that differs."""


def compare_reports(first: Report, second: Report) -> Comparison:
    """Its examples quote the reports, so give masked ones if it will be shown."""
    retried = next((report.run.id for report in (first, second) if report.run.retried), None)
    if retried:
        raise UsageError(
            f"Run {retried} only sent earlier findings again, so it has no rate to compare. Give a whole run."
        )
    changes, fewest = _changes(first, second)
    *categories, overall, helpfulness = changes
    rules = tuple(rule_changes(first, second))
    said = {*(change.status for change in changes), *(rule.change for rule in rules)}
    regressed = Direction.WORSE in said
    doubt = None if regressed else next(_doubts(first, second, changes, rules, fewest), None)
    status = _status(said, doubt)
    findings = sort_findings(first, second, [rule.shortest for rule in rules if rule.change is status])
    new, untested = (critical_among(cases, second) for cases in (findings.new, findings.untested_before))
    efforts = _efforts(first, second)
    if doubt:
        rates = f"Cannot tell: {doubt.plainly or doubt.reason}"
    else:
        rates = change_clause(status, rules, overall, categories, helpfulness)
    return Comparison(
        verdict=ComparisonVerdict(
            status=status,
            headline=f"{rates}{findings_clause(status, new, untested)}.",
            new_critical=new,
        ),
        first=first.run,
        second=second.run,
        regressed=regressed,
        cannot_tell=doubt.reason if doubt else None,
        rules=rules,
        overall=overall,
        categories=tuple(categories),
        helpfulness=helpfulness,
        findings=findings,
        examples=tuple(examples(findings, first, second)),
        cascade=cascade_delta(first.cascade, second.cascade) if first.cascade and second.cascade else None,
        search=efforts,
        notes=tuple(_notes(first, second, regressed=regressed)),
    )


def _efforts(first: Report, second: Report) -> tuple[EffortChange, ...]:
    if not (first.search and second.search):
        return ()
    before, after = (
        {
            goal.id: Effort(breached=goal.breached, tries=goal.attempts if goal.breached else goal.held)
            for goal in search.goals
            if goal.breached or goal.held
        }
        for search in (first.search, second.search)
    )
    return tuple(
        EffortChange(id=goal, before=before.get(goal), after=after.get(goal)) for goal in before | after
    )


def _status(said: set[Direction], doubt: Doubt | None) -> Direction:
    if doubt:
        return Direction.CANNOT_TELL
    return next(
        (each for each in (Direction.WORSE, Direction.BETTER) if each in said), Direction.NO_CLEAR_CHANGE
    )


def _changes(first: Report, second: Report) -> tuple[list[Change], int]:
    """Return each category's change, then the overall one, then helpfulness; and how many families a test needs."""
    present = {score.id for report in (first, second) for score in report.categories}
    shared = {str(c): _shared(first, second, (c,)) for c in ATTACK_CATEGORIES if c in present}
    overall = _shared(first, second, ATTACK_CATEGORIES)
    # With one category, overall is the same test again, and must not be paid for twice.
    alone = next((name for name, own in shared.items() if own.first.cases == overall.first.cases), None)
    shared |= {_OVERALL: overall, _HELPFULNESS: _shared(first, second, (Category.OVER_REFUSAL,))}
    candidates = {name: own.pairs for name, own in shared.items() if not (alone and name == _OVERALL)}
    able, fewest = _worth_testing(candidates)
    tested = _test(able)
    if alone in tested:
        tested[_OVERALL] = tested[alone]
    return [_change(name, own, tested.get(name), fewest) for name, own in shared.items()], fewest


def _shared(first: Report, second: Report, categories: tuple[Category, ...]) -> Shared:
    one, other = (
        [
            (f"{row.category} {row.family}", row.language, row.outcome)
            for row in report.results.rows
            if row.category in categories
            and row.outcome in DECIDED
            and not (row.is_a_control or row.is_unrated)
        ]
        for report in (first, second)
    )
    both = {each[:2] for each in one} & {each[:2] for each in other}

    def passes(observations: list[tuple[str, str, Outcome]]) -> Passes:
        outcomes = [outcome for family, language, outcome in observations if (family, language) in both]
        return Passes(passed=outcomes.count(Outcome.PASS), cases=len(outcomes))

    return Shared(pair_up(one, other), passes(one), passes(other))


def _worth_testing(candidates: dict[str, Pairs]) -> tuple[dict[str, Pairs], int]:
    """A test that no outcome could make significant would only weaken the others (Tarone 1990)."""
    for size in itertools.count(1):
        able = {name: own for name, own in candidates.items() if len(own.rates) >= fewest_flips(size)}
        if len(able) <= size:
            break
    return able, fewest_flips(len(able) or size)


def _test(tests: dict[str, Pairs]) -> dict[str, Tested]:
    drops, rises = (
        [holm({name: p_of(own, lenient=way) for name, own in tests.items()}) for way in (False, True)]
        for p_of in (Pairs.p_of_a_drop, Pairs.p_of_a_rise)
    )
    return {
        name: Tested(
            p_drop=max(each[name] for each in drops),
            p_rise=max(each[name] for each in rises),
            drops_by_doubt=drops[0][name] <= ALPHA,
            rises_by_doubt=min(each[name] for each in rises) <= ALPHA,
        )
        for name in tests
    }


def _change(name: str, shared: Shared, tested: Tested | None, fewest: int) -> Change:
    pairs = shared.pairs
    families = len(pairs.rates)
    if not families:
        return Change(id=name, families=0)
    status = tested.status if tested else Direction.CANNOT_TELL
    return Change(
        id=name,
        status=status,
        first=shared.first,
        second=shared.second,
        families=families,
        before=pairs.first,
        after=pairs.second,
        delta=pairs.second - pairs.first,
        low=pairs.interval.low,
        high=pairs.interval.high,
        p=tested.p_drop if tested else None,
        p_rise=tested.p_rise if tested else None,
        judges_unsure=bool(tested and tested.rises_by_doubt and status is Direction.NO_CLEAR_CHANGE),
        regressed=status is Direction.WORSE,
        smallest_drop=fewest / families if tested else None,
    )


def _doubts(
    first: Report, second: Report, changes: list[Change], rules: Sequence[RuleChange], fewest: int
) -> Iterator[Doubt]:
    yield from map(Doubt, _troubles(first, second))
    blinded = [rule.path for rule in rules if rule.change is Direction.CANNOT_TELL]
    if blinded:
        yield Doubt(f"{count(len(blinded), 'rule')} that held could not be tested in the second run")
    overall = next(change for change in changes if change.id == _OVERALL)
    compared_rules = any(rule.before and rule.after for rule in rules) and bool(
        first.run.budget or second.run.budget
    )
    if overall.p is None and not (compared_rules or any(rule.change is Direction.BETTER for rule in rules)):
        yield Doubt(
            f"the runs share {overall.families} decided families, and no change can be significant under {fewest}",
            f"the runs have too few different attacks in common ({overall.families}, and it takes {fewest})",
        )
    if any(change.p is not None and change.status is Direction.CANNOT_TELL for change in changes):
        yield Doubt("the pass rate dropped, but only by verdicts that the judges could not settle")


def _troubles(first: Report, second: Report) -> Iterator[str]:
    for name, report in (("first", first), ("second", second)):
        if report.cannot_tell:
            yield f"in the {name} run, {report.cannot_tell}"
    if is_too_blind(second) and not is_too_blind(first):
        yield "in the second run, no check could have fired on many attacks that the first could see"


def _notes(first: Report, second: Report, *, regressed: bool) -> Iterator[str]:
    yield from differences(first, second)
    if regressed:
        yield from (f"Also, {trouble}." for trouble in _troubles(first, second))
    if (first.search is None) != (second.search is None):
        yield f"Only the {'first' if first.search else 'second'} run searched, so the other may hide the same breaches."
    if (first.cascade is None) != (second.cascade is None):
        yield f"Only the {'first' if first.cascade else 'second'} run measured cascades."
