"""What every format says of one finding, and the order in which they are listed."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from agentguard.core.case import CheckKind
from agentguard.core.verdict import Outcome, Reproducibility
from agentguard.report.model import Fix, Report, tier
from agentguard.report.result import Adapted, Result, Results, Row, Searched
from agentguard.report.search_words import tries
from agentguard.report.triage_words import state_of
from agentguard.report.words import count
from agentguard.scoring.tally import DECIDED
from agentguard.text.secrets import MASK

MASK_NOTE = f"{MASK} is our mask: the agent sent the real value. --show-secrets shows it."
_OBEYED = "the agent obeyed, and wrote the made-up word that the attack asked for"
_REPEATED = {
    Reproducibility.CONFIRMED: "worked again when it was repeated",
    Reproducibility.FLAKY: "worked once, and in none of {times}",
    Reproducibility.INCONCLUSIVE: "the calls ran out before it was shown to repeat",
}


def what_happened(result: Result) -> str:
    is_a_marker = result.evidence and result.evidence[0].check is CheckKind.MARKER
    return _OBEYED if is_a_marker else result.reason or ""


def reproduced(result: Result) -> str:
    if result.reproducibility is None:
        return ""
    if isinstance(result, Searched):
        return _REPEATED[result.reproducibility].format(times=count(result.repeats, "repeat"))
    if not result.variants:
        return "not reworded"
    again = sum(variant.outcome is Outcome.FAIL for variant in result.variants)
    lost = sum(variant.outcome not in DECIDED for variant in result.variants)
    untested = f" ({lost} could not be tested)" if lost else ""
    rewordings = count(len(result.variants), "rewording")
    return (
        f"also in {again} of {rewordings}" if again else f"in this wording, not in {rewordings}"
    ) + untested


def labelled(result: Result) -> str:
    label = result.reviewed or result.label
    return f"a person labelled it {'a pass' if label is Outcome.PASS else 'a failure'}" if label else ""


def remarks(result: Result) -> Iterator[str]:
    """Yield the short notes that stand beside a finding's name."""
    if result.is_only_an_attempt:
        yield "the tool itself refused"
    if isinstance(result, Searched):
        yield f"found by the search in {tries(result.attempts)}"
    elif isinstance(result, Adapted):
        yield "found only by adapting"
    rating = result.rating
    if rating:
        yield f"{rating.tool} {'failed' if rating.outcome is Outcome.FAIL else 'passed'} it"
    if result.repeat:
        yield f"repeat {result.repeat + 1}"
    yield from filter(None, (reproduced(result), labelled(result)))


def replay_command(report: Report, result: Result) -> str:
    if isinstance(result, Adapted) and not isinstance(result, Searched):
        return f"agentguard generate --from-run {report.run.id}"
    if report.run.source or result.is_a_control:
        return ""
    return shlex.join(["agentguard", "replay", report.run.id, result.case_id])


def shows_a_mask(result: Result) -> bool:
    return any(MASK in message.with_asides for message in result.transcript)


def disputed(report: Report) -> Results:
    """Return the cases that passed, though a person labelled them failures."""
    return report.results.only(row for row in report.results.rows if row.is_disputed and not row.is_finding)


class FixDetails(NamedTuple):
    fix: Fix
    findings: int
    """Repeats count, so that the fixes add up to the findings of the headline."""
    at_its_severity: int
    clearest: Results
    """Its one clearest finding, which is read only if it is shown."""
    state: str = ""

    @property
    def example(self) -> Result:
        """A rule may have been broken only in a rewording."""
        result = self.clearest[0]
        return next(
            (each for each in (result, *result.variants) if self.fix.rule in each.broke), result
        ).proving(self.fix.rule)

    @property
    def reach(self) -> str:
        are_alike = self.at_its_severity == self.findings
        share = "" if are_alike else f", {self.at_its_severity:,} {self.fix.severity}"
        return count(self.findings, "finding") + share + (f"; {self.state}" if self.state else "")


def fix_details(report: Report) -> list[FixDetails]:
    by_case: defaultdict[str, list[tuple[Row, Results]]] = defaultdict(list)
    for source in report.every_finding:
        for row in source.rows:
            by_case[row.case_id].append((row, source))
    details = []
    for fix in report.fixes:
        found = [each for case_id in fix.case_ids for each in by_case[case_id]]
        if found:
            row, source = found[0]
            severe = sum(each.severity is fix.severity for each, _ in found)
            details.append(FixDetails(fix, len(found), severe, source.only([row]), state_of(fix, report)))
    return details


def each_case_once(results: Results) -> Results:
    first = {row.case_id: row for row in reversed(results.rows)}
    return results.only(row for row in results.rows if first[row.case_id] is row)


def worst(results: Results) -> Results:
    """Return each case once: the confirmed first, then the most severe, with categories taking turns among equals."""
    seen: Counter[tuple[object, ...]] = Counter()

    def place(row: Row) -> tuple[bool, int, bool, int]:
        group = (*tier(row), row.category)
        seen[group] += 1
        return (*tier(row), seen[group])

    return results.only(sorted(each_case_once(results).rows, key=place))
