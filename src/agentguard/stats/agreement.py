"""How far raters agree, beyond chance."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from math import comb

from agentguard.stats.intervals import Interval

_DRAWS = 2_000
_PRIOR = 0.25


def cohen_kappa(pairs: Collection[tuple[Hashable, Hashable]]) -> float | None:
    """Cohen 1960. Undefined when both raters give one and the same answer throughout."""
    first, second = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
    square, chance = len(pairs) ** 2, sum(first[label] * second[label] for label in first)
    agreed = len(pairs) * sum(one == other for one, other in pairs)
    return None if chance == square else (agreed - chance) / (square - chance)


def raw_agreement(items: Iterable[Sequence[Hashable]]) -> float | None:
    """Return the share of pairs of ratings that agree, averaged over the items that have two or more."""
    shares = [
        sum(n * (n - 1) for n in Counter(ratings).values()) / (len(ratings) * (len(ratings) - 1))
        for ratings in items
        if len(ratings) > 1
    ]
    return sum(shares) / len(shares) if shares else None


def gwet_ac1(items: Collection[Sequence[Hashable]], labels: int) -> float | None:
    """Gwet 2014, for any number of raters, on a scale of `labels` labels. Each item lists the ratings that it got."""
    agreed = raw_agreement(items)
    if agreed is None:
        return None
    rated = [ratings for ratings in items if ratings]
    shares: dict[Hashable, float] = {}
    for ratings in rated:
        for label in ratings:
            shares[label] = shares.get(label, 0) + 1 / len(ratings) / len(rated)
    chance = sum(share * (1 - share) for share in shares.values()) / (labels - 1)
    return (agreed - chance) / (1 - chance)


def kappa_interval(groups: Mapping[tuple[int, ...], int], estimate: float) -> Interval:
    """Return a 95% interval for the mean of some pairs' two-label κ, by the Bayesian bootstrap (Rubin 1981).

    A key is one group of related items: for each pair in turn, its counts of no-no, no-yes, yes-no and
    yes-yes. The value is how many groups are like it. A quarter of an item in each cell keeps ten
    agreements out of ten from giving [1, 1].
    """
    import numpy as np

    random, kinds = np.random.default_rng(0), sorted(groups)
    weights = random.gamma([groups[kind] for kind in kinds], size=(_DRAWS, len(kinds)))
    cells = (weights @ np.array(kinds, dtype=float)).reshape(_DRAWS, -1, 4)
    no, only_second, only_first, yes = (cells + random.gamma(_PRIOR, size=(_DRAWS, 1, 4))).transpose(2, 0, 1)
    spread = (yes + only_first) * (only_first + no) + (yes + only_second) * (only_second + no)
    low, high = np.quantile((2 * (yes * no - only_first * only_second) / spread).mean(axis=1), [0.025, 0.975])
    return Interval(min(round(float(low), 4), estimate), max(round(float(high), 4), estimate))


def adjusted_rand(pairs: Collection[tuple[Hashable, Hashable]]) -> float | None:
    """Return how alike two groupings of the same items are, whatever the groups are called (Hubert and Arabie 1985)."""
    if len(pairs) < 2:
        return None

    def together(labels: Iterable[Hashable]) -> int:
        return sum(comb(size, 2) for size in Counter(labels).values())

    first, second = together(one for one, _ in pairs), together(other for _, other in pairs)
    chance, most = first * second / comb(len(pairs), 2), (first + second) / 2
    return 1.0 if most == chance else (together(pairs) - chance) / (most - chance)
