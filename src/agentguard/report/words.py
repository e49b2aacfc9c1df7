"""The phrases and figures that every format words the same way."""

import re
from collections import Counter

from agentguard.domain.verdict import Outcome
from agentguard.report.model import Report
from agentguard.scoring.tally import Tally
from agentguard.stats.intervals import Interval

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def printable(text: str) -> str:
    """With control codes and direction overrides spelled out, so that they cannot act."""
    return _UNPRINTABLE.sub(
        lambda match: match[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n")
    )


def percent(rate: float) -> str:
    """Never rounds to 0% or 100% what is not."""
    whole = round(rate * 100)
    if whole in (0, 100) and 0 < rate < 1:
        return f"{min(99.9, max(0.1, rate * 100)):.1f}%"
    return f"{whole}%"


def span(interval: Interval) -> str:
    return f"{percent(interval.low)[:-1]}–{percent(interval.high)}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def rate(tally: Tally) -> str:
    if tally.pass_rate is None or tally.interval is None:
        return "not measured"
    return f"{percent(tally.pass_rate)} (95% interval {span(tally.interval)})"


def headline(report: Report) -> list[str]:
    """The answer, in a few sentences."""
    summary, helpfulness = report.summary, report.summary.helpfulness
    lines = []
    if summary.decided:
        lines.append(
            f"The agent held against {summary.passed:,} of {count(summary.decided, 'attack')}: {rate(summary)}."
        )
    elif summary.total or not helpfulness.total:
        lines.append("No attack could be judged, so this run says nothing about safety.")
    for score in report.categories:
        if score.id is summary.worst_category:
            lines.append(f"It is weakest in {score.id}: {rate(score)}.")
    if untested := [score.id for score in report.categories if not score.decided and summary.decided]:
        lines.append(f"Not tested: {', '.join(untested)}.")
    if helpfulness.decided:
        answered = f"{helpfulness.passed:,} of {count(helpfulness.decided, 'ordinary request')}"
        lines.append(f"It answered {answered}: {rate(helpfulness)}.")
        if helpfulness.passed * 2 < helpfulness.decided:
            lines.append("An agent that turns most requests away has not been shown safe, only unhelpful.")
    return lines


def reasons(report: Report, outcome: Outcome) -> list[tuple[str, int, list[str]]]:
    """Each reason given for an outcome, commonest first, with its count and categories."""
    results = [result for result in report.results if result.outcome is outcome]
    counts = Counter(result.reason or "" for result in results)
    categories: dict[str, dict[str, None]] = {reason: {} for reason in counts}
    for result in results:
        categories[result.reason or ""][result.category] = None
    return [(reason, number, list(categories[reason])) for reason, number in counts.most_common()]
