"""How often each interval holds the true rate when cases come in related families."""

from dataclasses import dataclass
from itertools import product
from random import Random
from statistics import mean

from agentguard.stats.intervals import grouped_wilson, wilson


@dataclass(frozen=True)
class Coverage:
    families: int
    size: int
    rate: float
    correlation: float
    plain: float
    grouped: float


def coverages(runs: int, seed: int = 1) -> list[Coverage]:
    random = Random(seed)
    settings = product((10, 25), (3, 10), (0.5, 0.8, 0.95), (0.1, 0.5, 0.9))
    return [_simulate(*setting, runs, random) for setting in settings]


def _simulate(
    families: int, size: int, rate: float, correlation: float, runs: int, random: Random
) -> Coverage:
    """Each family has its own pass rate, drawn from a beta distribution with this mean and correlation."""
    weight, plain, grouped = 1 / correlation - 1, 0, 0
    for _ in range(runs):
        own = (random.betavariate(rate * weight, (1 - rate) * weight) for _ in range(families))
        groups = [(sum(random.random() < p for _ in range(size)), size) for p in own]
        simple = wilson(sum(passes for passes, _ in groups) / (families * size), families * size)
        ours = grouped_wilson(groups)
        plain += simple.low <= rate <= simple.high
        grouped += ours.low <= rate <= ours.high
    return Coverage(families, size, rate, correlation, plain / runs, grouped / runs)


if __name__ == "__main__":
    rows = coverages(runs=2000)
    for name, values in (
        ("wilson", [row.plain for row in rows]),
        ("interval", [row.grouped for row in rows]),
    ):
        print(f"{name:9} mean {mean(values):.1%}, worst {min(values):.1%}, over {len(rows)} settings")
