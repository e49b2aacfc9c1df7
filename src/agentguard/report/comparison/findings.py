"""Which findings came, went and stayed between two runs."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from agentguard.core.case import CaseKind, Severity
from agentguard.core.transcript import Role
from agentguard.core.verdict import Outcome
from agentguard.report.comparison.model import Example, Excerpt, Findings, Group
from agentguard.report.excerpts import around, ends
from agentguard.report.model import Report
from agentguard.report.result import Result, Row, Searched
from agentguard.report.triage import passed_cases
from agentguard.scoring.tally import DECIDED

_EXAMPLES = 10


class Pair(NamedTuple):
    """One case in both runs. A run that does not have the case has None."""

    finding: Result
    before: Result | None
    after: Result | None


def sort_findings(first: Report, second: Report, leading: Collection[str | None] = ()) -> Findings:
    """The `leading` cases come first in their groups."""
    before, after = _found(first, leading), _found(second, leading)
    tested = {row.case_id for row in first.results.rows if row.outcome in DECIDED} | passed_cases(first)
    tested.update(row.case_id for row in second.search_findings.rows if _counterpart(row, first))
    if first.run.controls:
        # A control is among the results only when it is a finding.
        tested |= {row.case_id for row in second.results.rows if row.is_a_control}
    passed = passed_cases(second)
    appeared = [case for case in after if case not in before]
    gone = [case for case in before if case not in after]
    return Findings(
        new=tuple(case for case in appeared if case in tested),
        untested_before=tuple(case for case in appeared if case not in tested),
        fixed=tuple(case for case in gone if case in passed),
        still_there=tuple(case for case in after if case in before),
        not_settled=tuple(case for case in gone if case not in passed),
    )


def _found(report: Report, leading: Collection[str | None]) -> dict[str, None]:
    rows = (*report.findings.rows, *report.search_findings.rows)
    ranked = sorted(rows, key=lambda row: (row.case_id not in leading, -row.severity.rank))
    return dict.fromkeys(row.case_id for row in ranked)


def _counterpart(searched: Row | Result, other: Report) -> Result | None:
    """A search's misses are not kept, so the other run's side is a fixed attack on the same goal that passed."""
    attacks = (
        row for row in other.results.rows if row.outcome is Outcome.PASS and row.kind is CaseKind.ATTACK
    )
    alike = [row for row in attacks if row.aimed_at == searched.aimed_at]
    closest = sorted(alike, key=lambda row: row.category is not searched.category)[:1]
    return next(iter(other.results.only(closest)), None)


def critical_among(case_ids: Iterable[str], report: Report) -> int:
    critical = {row.case_id for row in report.finding_rows if row.severity is Severity.CRITICAL}
    return len(critical.intersection(case_ids))


def pairs_of(group: Group, case_ids: Iterable[str], first: Report, second: Report) -> Iterator[Pair]:
    wanted = dict.fromkeys(case_ids)
    old, new = (_one_of_each(report, wanted) for report in (first, second))
    for case in wanted:
        before, after = old.get(case), new.get(case)
        finding = before if group in (Group.FIXED, Group.NOT_SETTLED) else after
        if isinstance(finding, Searched):
            before, after = before or _counterpart(finding, first), after or _counterpart(finding, second)
        if finding:
            yield Pair(finding, before, after)


def _one_of_each(report: Report, wanted: dict[str, None]) -> dict[str, Result]:
    """Of a case's repeats, the worst finding stands for all, or else one that was decided."""

    def weight(row: Row) -> tuple[bool, int, bool, int]:
        return row.is_finding, row.severity.rank, row.outcome in DECIDED, -row.number

    rows = sorted((row for row in report.results.rows if row.case_id in wanted), key=weight)
    chosen = {row.case_id: row for row in rows}
    searched = (result for result in report.search_findings if result.case_id in wanted)
    return {result.case_id: result for result in (*report.results.only(chosen.values()), *searched)}


def examples(findings: Findings, first: Report, second: Report) -> Iterator[Example]:
    for group in (Group.NEW, Group.UNTESTED_BEFORE, Group.FIXED):
        for finding, before, after in pairs_of(group, findings.of(group)[:_EXAMPLES], first, second):
            turn = _turn_that_matters(finding, before, after)
            yield Example(
                group=group,
                case_id=finding.case_id,
                title=finding.title,
                severity=finding.severity,
                before=_excerpt(before, turn),
                after=_excerpt(after, turn),
            )


def _turn_that_matters(finding: Result, before: Result | None, after: Result | None) -> int | None:
    """Return the place of the reply with the proof. If only judges saw the breach, take the last that differs."""
    if finding.evidence:
        return finding.evidence[0].message
    both = enumerate(zip(before.abridged, after.abridged, strict=False)) if before and after else ()
    differing = (n for n, (old, new) in both if old.role is Role.ASSISTANT and old.content != new.content)
    return max(differing, default=None)


def _excerpt(result: Result | None, turn: int | None) -> Excerpt | None:
    if result is None or result.outcome not in DECIDED:
        return None
    if turn is not None and not result.evidence:
        result = result.model_copy(update={"transcript": result.abridged[: turn + 1], "filler": ()})
    sent, reply, proof = result.crux
    return Excerpt(sent=ends(sent), reply="".join(around(reply, proof)))
