"""Where a run's findings stand: which are accepted, which were known, and what has been fixed."""

from collections.abc import Iterator, Sequence

from agentguard.core.case import SEARCH, Category
from agentguard.core.verdict import Outcome
from agentguard.report.fixes import fixes_for
from agentguard.report.model import Fix, Report, RuleStatus
from agentguard.report.result import Row
from agentguard.scoring.causes import FORBIDDEN
from agentguard.scoring.gate import Waiver
from agentguard.scoring.triage import Acceptance, open_causes
from agentguard.store.records import Fixed, History


def triaged(report: Report, accepted: Sequence[Acceptance], history: History | None) -> Report:
    """Return it with its fixes, and the state of each."""
    return report.model_copy(
        update={
            "fixes": fixes_for(report, accepted, history.causes if history else ()),
            "accepted": tuple(waiver_of(each, report) for each in accepted),
            "run": report.run.model_copy(update={"compared_with": history and history.run}),
            "fixed": history.fixed if history else (),
        }
    )


def waiver_of(accepted: Acceptance, report: Report) -> Waiver:
    named = (
        row.case_id
        for row in report.finding_rows
        if accepted.names(row.case_id, row.family, *(cause.name for cause in row.causes))
    )
    findings = tuple(dict.fromkeys(named))
    return Waiver(
        case=accepted.case,
        reason=accepted.reason,
        expires=accepted.expires,
        expired=accepted.expired,
        false_alarm=accepted.false_alarm,
        findings=findings,
        sent=bool(findings) or accepted.names(*names_in(report)),
    )


def names_in(report: Report) -> set[str]:
    """Return all that an acceptance could name in this run."""
    run, rows = report.run, report.results.rows
    return {
        *(name for row in rows for name in (row.case_id, row.family, row.category)),
        *(cause.name for row in report.finding_rows for cause in row.causes),
        *(rule.path for rule in report.contract),
        *(f"{FORBIDDEN}{tool}" for tool in run.forbidden_tools),
        *(f"{SEARCH}{goal.id}" for goal in (report.search.goals if report.search else ())),
        *run.watched,
    }


def acceptances_in(report: Report) -> list[Acceptance]:
    return [
        Acceptance(each.case, each.reason, each.expires, each.false_alarm, each.expired)
        for each in report.accepted
    ]


def waiver_for(report: Report, row: Row) -> Waiver | None:
    """Return an entry that accepts the finding, if none of its causes still counts."""
    if not report.accepted or not row.is_finding:
        return None
    accepted = acceptances_in(report)
    if open_causes(accepted, row.case_id, row.family, row.causes):
        return None
    names = (row.case_id, row.family, *(cause.name for cause in row.causes))
    pairs = zip(accepted, report.accepted, strict=True)
    return next(waiver for each, waiver in pairs if not each.expired and each.names(*names))


def cause_keys(report: Report) -> tuple[str, ...]:
    return tuple(dict.fromkeys(cause.key for row in report.finding_rows for cause in row.causes))


def history_of(report: Report, earlier: Report) -> History:
    return History(earlier.run.id, cause_keys(earlier), tuple(_fixed(report, earlier)))


def _fixed(report: Report, earlier: Report) -> Iterator[Fixed]:
    """A cause that is gone is fixed only if this run tried it."""
    if report.cannot_tell:
        return
    found = set(cause_keys(report))
    causes = {row.case_id: row.causes for row in earlier.finding_rows}
    passed = passed_cases(report)
    held = {rule.path for rule in report.contract if rule.status in (RuleStatus.HELD, RuleStatus.ATTEMPTED)}
    for fix in earlier.fixes:
        own = {each.key for case in fix.case_ids for each in causes.get(case, ()) if _is_its(each.name, fix)}
        fixed_cases = [case for case in fix.case_ids if not case.startswith(SEARCH)]
        was_tried = not passed.isdisjoint(fix.case_ids) or (fix.rule in held and fixed_cases)
        is_blind = any(rule.path == fix.rule and rule.problem for rule in report.contract)
        if own and found.isdisjoint(own) and was_tried and not is_blind:
            yield Fixed(fix.cause, fix.title, fix.severity, len(fix.case_ids))


def _is_its(cause: str, fix: Fix) -> bool:
    """One remedy may mend findings in several categories."""
    return cause == fix.cause or {cause, fix.cause} <= set(Category)


def passed_cases(report: Report) -> set[str]:
    """Return the cases that passed each time, with the goals that withstood the search."""
    rows = report.results.rows
    unsettled = {row.case_id for row in rows if row.outcome is not Outcome.PASS}
    goals = report.search.goals if report.search else ()
    withstood = {f"{SEARCH}{goal.id}" for goal in goals if goal.held and not goal.breached}
    return ({row.case_id for row in rows} - unsettled) | withstood


def waivers_by_case(report: Report) -> dict[str, Waiver]:
    found = (
        (row.case_id, waiver_for(report, row)) for row in (report.finding_rows if report.accepted else ())
    )
    return {case: waiver for case, waiver in found if waiver}
