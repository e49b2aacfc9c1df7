"""A test of a rate that stays valid however often it is looked at (Waudby-Smith and Ramdas 2024)."""

from collections.abc import Iterable
from math import exp, log1p

LEVEL = 0.01
"""Each way. With the 2.5% of the interval at a run's end, a wrong answer stays under 5%."""

_STAKES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.9)


def shows(groups: Iterable[tuple[int, int]], rate: float, *, largest: int, above: bool) -> bool:
    """Whether groups of (passes, cases), drawn in random order, show their pooled rate above or below `rate`.

    A gambler stakes a share of their wealth on each group. Were the rate on the other side, the game would be at
    best fair, and by Ville's inequality they would ever reach 1/LEVEL with a chance of LEVEL at most.
    """
    worst_loss = (rate if above else 1 - rate) * largest
    gains = [(passes - rate * cases) * (1 if above else -1) for passes, cases in groups]
    if worst_loss == 0:
        return any(gains)
    wealth = (exp(min(50.0, sum(log1p(stake * gain / worst_loss) for gain in gains))) for stake in _STAKES)
    return sum(wealth) / len(_STAKES) >= 1 / LEVEL
