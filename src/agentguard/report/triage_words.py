"""What every format says of accepted, new and fixed findings."""

from collections import Counter
from collections.abc import Iterator

from agentguard.report.model import Fix, FixState, Report
from agentguard.report.words import count, listed
from agentguard.scoring.gate import Waiver


def acceptance(waiver: Waiver) -> str:
    if waiver.expired:
        return f"No longer accepted, since {waiver.expires}"
    until = f" until {waiver.expires}" if waiver.expires else ""
    return f"{'Marked a false alarm' if waiver.false_alarm else 'Accepted'}{until}"


def waiver_line(waiver: Waiver) -> str:
    idle = " It did not fail in this run." if waiver.sent else " It matches nothing in this run."
    return f"{acceptance(waiver)}: {waiver.case} ({waiver.reason}).{'' if waiver.findings else idle}"


def triage_lines(report: Report) -> Iterator[str]:
    """Yield what changed since the earlier run, and then each acceptance."""
    states = Counter(fix.state for fix in report.fixes)
    counts = {"new": states[FixState.NEW], "still open": states[FixState.OPEN], "fixed": len(report.fixed)}
    said = [f"{number:,} {words}" for words, number in counts.items() if number]
    if report.run.compared_with and said:
        yield f"Problems since run {report.run.compared_with}: {listed(said)}."
    yield from (f"Fixed: {each.title} (it had {count(each.findings, 'finding')})." for each in report.fixed)
    yield from map(waiver_line, report.accepted)


def state_of(fix: Fix, report: Report) -> str:
    """In a first run every fix is new, which needs no saying."""
    return fix.state if report.run.compared_with or fix.state is FixState.ACCEPTED else ""
