"""Figures and counts, as every format writes them."""

import re
import shlex
from collections.abc import Sequence

from agentguard.core.progress import Usage
from agentguard.scoring.tally import Tally
from agentguard.stats.intervals import Interval

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff\U000e0000-\U000e007f]"
)


_UNDEFINED = "n/a"


def printable(text: str) -> str:
    """Return the text with control codes and direction overrides spelled out, so that they cannot act."""
    return _UNPRINTABLE.sub(
        lambda match: match[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n")
    )


def _rounded(rate: float) -> float:
    """Never rounds to 0% or 100% what is not."""
    whole = round(rate * 100)
    if whole in (0, 100) and 0 < rate < 1:
        return round(min(99.9, max(0.1, rate * 100)), 1)
    return whole


def percent(rate: float | None) -> str:
    return _UNDEFINED if rate is None else f"{_rounded(rate):g}%"


def difference(before: float, after: float) -> str:
    """Return the change in points, between the two rates as they are printed, so that the three figures add up."""
    change = round(_rounded(after) - _rounded(before), 1)
    return f"{change:+g}" if change else "0"


def coefficient(value: float | None) -> str:
    return _UNDEFINED if value is None else f"{value:.2f}"


def span(interval: Interval) -> str:
    return f"{percent(interval.low)[:-1]}–{percent(interval.high)}"


def between(interval: Interval) -> str:
    return f"{percent(interval.low)} to {percent(interval.high)}"


def points(difference: float) -> str:
    whole = round(difference * 100)
    return f"{whole:+d}" if whole else "0"


def signed_span(low: float, high: float) -> str:
    return f"{points(low)} to {points(high)}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def rate(tally: Tally) -> str:
    if tally.pass_rate is None or tally.interval is None:
        return "not measured"
    return f"{percent(tally.pass_rate)} (probably {span(tally.interval)})"


def sentence(words: str) -> str:
    ending = "" if words.endswith(("?", ".")) else "."
    is_a_name = re.match(r"\w+[_.]\w", words)
    return f"{words[:1] if is_a_name else words[:1].upper()}{words[1:].removesuffix(':')}{ending}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def threshold(least: float) -> str:
    return f"{least * 100:.4g}%"


def bill(usage: Usage) -> str:
    parts = [count(usage.calls, "call")]
    parts += [count(usage.retries, "retry", "retries")] if usage.retries else []
    parts += [f"{count(usage.cached, 'answer')} from the cache"] if usage.cached else []
    if usage.input_tokens is not None:
        parts.append(f"{usage.input_tokens:,} tokens in and {usage.output_tokens or 0:,} out")
    parts += [] if usage.cost is None else [f"cost {usage.cost:,.4f}"]
    return f"The {usage.role} {usage.name}: {', '.join(parts)}."


def command_to_resume(run_id: str) -> str:
    return shlex.join(["agentguard", "run", "--resume", run_id])
