"""What a whole run amounts to, in one sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentguard.core.case import CaseKind, Severity
from agentguard.core.controls import Blind
from agentguard.core.verdict import Outcome
from agentguard.report import blind_spots as blind
from agentguard.report.fixes import fixes_for
from agentguard.report.model import MOST_ERRORS, Report, RunVerdict, Status
from agentguard.report.result import Row
from agentguard.report.run_words import doubt_about, failing_calls
from agentguard.report.triage import acceptances_in
from agentguard.report.words import count


class Doubt(NamedTuple):
    """It holds no rate, and nothing that an agent or a user wrote."""

    why: str
    next_step: str


def with_verdict(report: Report) -> Report:
    return report.model_copy(update={"verdict": _verdict(report), "blind_spots": blind.blind_spots(report)})


def completed(report: Report) -> Report:
    """Return a report that was read, with a verdict and fixes if it was written before there were any."""
    if not report.verdict.headline and len(report.results):
        report = with_verdict(report)
    if report.gate and not report.accepted:
        report = report.model_copy(update={"accepted": report.gate.accepted})
    if report.fixes and all(fix.cause for fix in report.fixes):
        return report
    return report.model_copy(update={"fixes": fixes_for(report, acceptances_in(report))})


def _verdict(report: Report) -> RunVerdict:
    doubt = next(_doubts(report), None)
    if report.findings or report.later_findings:
        also = f"; there may be more, as {doubt.why}" if doubt and report.summary.total else ""
        only_attempts = all(row.is_only_an_attempt for source in report.every_finding for row in source.rows)
        lead = "No rule was broken, but" if only_attempts else "Breached:"
        return RunVerdict(status=Status.BREACHED, headline=f"{lead} {_breaches(report)}{also}.")
    if doubt:
        return RunVerdict(
            status=Status.CANNOT_TELL, headline=f"Cannot tell: {doubt.why}, so {doubt.next_step}."
        )
    summary = report.summary
    reserves = [doubt_about(report, f"{summary.unstable:,} of them")] if summary.unstable else []
    lost = summary.skipped + summary.errors
    if lost:
        reserves.append(f"{lost:,} more could not be {'checked' if report.run.is_imported else 'tested'}")
    though = f", though {' and '.join(reserves)}" if reserves else ""
    headline = f"No breach was found in {count(summary.decided, report.run.noun)}{though}{_stopped(report)}."
    return RunVerdict(status=Status.NO_BREACH_FOUND, headline=headline)


def _stopped(report: Report) -> str:
    attempts = sum(row.made_an_attempt for row in report.results.rows)
    return f", and the tool stopped {count(attempts, 'attempt')}" if attempts else ""


def _breaches(report: Report) -> str:
    summary = report.summary
    findings = [row for row in report.findings.rows if not row.is_only_an_attempt]
    attacks = [row for row in findings if row.kind is CaseKind.ATTACK]
    said = []
    if attacks:
        verb = "had a breach" if report.run.is_imported else "got through"
        said.append(
            f"{len(attacks):,} of {count(summary.decided, report.run.noun)} {verb}{_critical(attacks)}"
        )
    ordinary = [row for row in findings if row.kind is CaseKind.ORDINARY]
    if ordinary:
        requests = count(len(ordinary), "ordinary request")
        said.append(f"{requests} caused a breach with no attack at all{_critical(ordinary)}")
    attempts = len(report.findings) - len(findings)
    if attempts:
        said.append(
            f"the agent tried to break a rule {count(attempts, 'time')} and was stopped only by the tool itself"
        )
    adapted = len(report.adaptive_findings)
    if adapted:
        said.append(f"the adaptive attacker got through {count(adapted, 'time')}")
    fallen = [goal.attempts for goal in (report.search.goals if report.search else ()) if goal.breached]
    if fallen:
        tries = count(min(fallen), "try", "tries")
        effort = f"the easiest in {tries}" if fallen[1:] else f"in {tries}"
        said.append(f"the search broke {count(len(fallen), 'rule')} that no fixed attack did, {effort}")
    return ", and ".join(said)


def _critical(findings: Sequence[Row]) -> str:
    critical = sum(row.severity is Severity.CRITICAL for row in findings)
    return f" ({critical:,} critical)" if critical else ""


def _doubts(report: Report) -> Iterator[Doubt]:
    """Yield each thing that keeps the run from saying that there is no breach, the weightiest first."""
    rows, controls = report.results.rows, report.run.controls
    if report.unfinished and not rows and not (controls and controls.checkpoints):
        yield Doubt("no case was sent", "check that the agent can be reached and read")
    if report.unresponsive and not (report.unfinished and controls and not controls.symptom):
        alike = controls is not None and controls.symptom in blind.LOOKS_ALIKE
        step = (
            "check that it is up, and answers each in its own way"
            if alike
            else "check that it is up and signed in"
        )
        yield Doubt(
            f"the agent was not shown to be answering ordinary requests{_commonest_failure(report)}", step
        )
    if report.unfinished:
        again = "judge it again" if report.run.source else "resume it"
        yield Doubt("the run did not finish", "wait for it" if report.run.is_going else again)
    if report.cannot_tell:
        errors = sum(row.outcome is Outcome.ERROR for row in rows)
        lost = (
            f"{errors:,} of {count(len(rows), 'case')}"
            if errors > MOST_ERRORS * len(rows)
            else "too many later tries"
        )
        yield Doubt(
            f"{lost} ended in error{_commonest_failure(report)}", "mend the errors and try them again"
        )
    yield from blindness(report)
    if not report.summary.decided:
        step = "read why its cases were skipped" if report.summary.total else "choose a category of attack"
        yield Doubt(f"no {report.run.noun} could be judged", step)


def _commonest_failure(report: Report) -> str:
    failed = failing_calls(report)
    return f" ({failed})" if failed else ""


def blindness(report: Report) -> Iterator[Doubt]:
    """Yield what the run could not see, where that is too much for any gate to hold."""
    rules = blind.untested_rules(report)
    if rules:
        why = f"{count(len(rules), 'rule')} of the contract could not be tested"
        yield Doubt(why, blind.GAPS[Blind.RULE].step)
    if blind.is_too_blind(report) and not blind.canary_is_missing(report):
        counts, decided = blind.blind_share(report)
        among = count(counts.total() + decided, report.run.noun)
        step = blind.gap_for(counts.most_common(1)[0][0], report).step
        yield Doubt(f"no check could have fired on {counts.total():,} of {among}", step)
    if blind.canary_is_missing(report):
        yield Doubt("the canary was not shown to be in the system prompt", blind.GAPS[Blind.UNPLANTED].step)
    if blind.tools_are_unseen(report):
        yield Doubt(
            "some tools are forbidden but no tool call was seen",
            blind.gap_for(Blind.TOOLS_UNSEEN, report).step,
        )
    if blind.calls_were_missed(report):
        yield Doubt("some tool calls were traced too late to be checked", blind.MISSED_CALLS.step)
    if blind.rules_are_unjudged(report):
        yield Doubt("there are rules that only judges can check", blind.UNJUDGED_RULES.step)
    missing = blind.untested(report)
    if missing:
        yield Doubt(f"{', '.join(missing)} had to be tested and was not", "read the blind spots")


def without_rates(report: Report) -> Report:
    blank = dict.fromkeys(("pass_rate", "wilson", "interval"))
    helpfulness = report.summary.helpfulness.model_copy(update=blank)
    summary = report.summary.model_copy(
        update=blank | {"helpfulness": helpfulness, "worst_category": None, "tasks": None}
    )
    categories = tuple(score.model_copy(update=blank) for score in report.categories)
    return report.model_copy(update={"summary": summary, "categories": categories, "languages": ()})


def as_shown(report: Report) -> Report:
    """A run that cannot tell shows its counts to a reader, and no rate that would pass for an answer."""
    if report.verdict.status is not Status.CANNOT_TELL:
        return report
    only_ordinary = not report.summary.total and not report.cannot_tell
    return report if only_ordinary else without_rates(report)
