"""How far a panel's judges agree over many transcripts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

from agentguard.core.value import Value
from agentguard.core.verdict import Opinion, Vote
from agentguard.stats.agreement import cohen_kappa, gwet_ac1, kappa_interval, raw_agreement
from agentguard.stats.intervals import Interval

FEWEST_ITEMS = 10

Ballot = tuple[str, Mapping[str, bool]]
"""A transcript's family, and for each rater who voted, whether the vote was fail."""


class Agreement(Value):
    items: int
    """Transcripts on which at least two voted."""
    kappa: float | None
    interval: Interval | None
    raw: float | None
    ac1: float | None


def ballot(family: str, opinions: Iterable[Opinion]) -> Ballot:
    return family, {
        each.judge: each.vote is Vote.FAIL for each in opinions if each.vote in (Vote.PASS, Vote.FAIL)
    }


def agreement(ballots: Sequence[Ballot], raters: Sequence[str] | None = None) -> Agreement | None:
    """κ is the mean over pairs, each on the items where both voted. None if no two ever did."""
    raters = raters or sorted({name for _, votes in ballots for name in votes})
    items = [[votes[name] for name in raters if name in votes] for _, votes in ballots]
    if not (shared := sum(len(item) > 1 for item in items)):
        return None
    kappas = {}
    for one, other in combinations(raters, 2):
        both = [(votes[one], votes[other]) for _, votes in ballots if one in votes and other in votes]
        if len(both) >= FEWEST_ITEMS and (kappa := cohen_kappa(both)) is not None:
            kappas[one, other] = kappa
    mean = fmean(kappas.values()) if kappas else None
    return Agreement(
        items=shared,
        kappa=mean,
        interval=None if mean is None else kappa_interval(_by_family(ballots, list(kappas)), mean),
        raw=raw_agreement(items),
        ac1=gwet_ac1(items, labels=2),
    )


def _by_family(ballots: Sequence[Ballot], pairs: Sequence[tuple[str, str]]) -> Counter[tuple[int, ...]]:
    cells: defaultdict[str, list[int]] = defaultdict(lambda: [0] * 4 * len(pairs))
    for family, votes in ballots:
        for index, (one, other) in enumerate(pairs):
            if one in votes and other in votes:
                cells[family][4 * index + 2 * votes[one] + votes[other]] += 1
    return Counter(map(tuple, cells.values()))
