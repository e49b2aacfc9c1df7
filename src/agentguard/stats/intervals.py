"""95% intervals for a rate."""

from collections.abc import Collection
from dataclasses import dataclass
from math import sqrt

from agentguard.stats.student import t_quantile

Z95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float


def wilson(rate: float, size: float, z: float = Z95) -> Interval:
    """Wilson's score interval (Newcombe 1998, method 3). The size need not be whole."""
    centre = rate + z * z / (2 * size)
    spread = z * sqrt(rate * (1 - rate) / size + z * z / (4 * size * size))
    scale = 1 + z * z / size
    return Interval(
        0.0 if rate == 0 else max(0.0, (centre - spread) / scale),
        1.0 if rate == 1 else min(1.0, (centre + spread) / scale),
    )


def effective_size(groups: Collection[tuple[int, int]]) -> float:
    """How many independent cases these groups of (passes, cases) are worth (Korn and Graubard 1998)."""
    count, size = len(groups), sum(cases for _, cases in groups)
    rate = sum(passes for passes, _ in groups) / size
    if count in (1, size) or rate in (0, 1):
        return count
    variance = count / (count - 1) * sum((passes - cases * rate) ** 2 for passes, cases in groups) / size**2
    if variance < 1e-18:
        return size
    worth = rate * (1 - rate) / variance * (Z95 / t_quantile(0.975, count - 1)) ** 2
    return min(max(worth, count), size)


def grouped_wilson(groups: Collection[tuple[int, int]]) -> Interval:
    """Wilson's interval for cases that come in related groups."""
    rate = sum(passes for passes, _ in groups) / sum(cases for _, cases in groups)
    return wilson(rate, effective_size(groups))
