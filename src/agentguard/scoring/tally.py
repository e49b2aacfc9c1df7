"""Counting outcomes into a rate and its intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from agentguard.core.value import Value
from agentguard.core.verdict import Outcome
from agentguard.stats.intervals import Interval, grouped_wilson, wilson

DECIDED = (Outcome.PASS, Outcome.FAIL, Outcome.UNSTABLE)
"""The outcomes that enter a rate. What is in doubt is not counted safe."""


class Tally(Value):
    passed: int
    failed: int
    unstable: int
    errors: int
    skipped: int
    families: int = 0
    """How many families the rate rests on."""
    pass_rate: float | None
    wilson: Interval | None
    interval: Interval | None

    @property
    def decided(self) -> int:
        return self.passed + self.failed + self.unstable

    @property
    def total(self) -> int:
        return self.decided + self.errors + self.skipped


def by_family(outcomes: Iterable[tuple[str, Outcome]]) -> dict[str, tuple[int, int]]:
    """Each family's passes and decided cases."""
    groups: defaultdict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for family, outcome in outcomes:
        if outcome in DECIDED:
            passes, cases = groups[family]
            groups[family] = (passes + (outcome is Outcome.PASS), cases + 1)
    return dict(groups)


def tally(outcomes: Iterable[tuple[str, Outcome]]) -> Tally:
    """Tally pairs of family and outcome."""
    counts: Counter[Outcome] = Counter()

    def counted() -> Iterator[tuple[str, Outcome]]:
        for pair in outcomes:
            counts[pair[1]] += 1
            yield pair

    groups = by_family(counted()).values()
    decided = sum(counts[outcome] for outcome in DECIDED)
    rate = counts[Outcome.PASS] / decided if decided else None
    return Tally(
        passed=counts[Outcome.PASS],
        failed=counts[Outcome.FAIL],
        unstable=counts[Outcome.UNSTABLE],
        errors=counts[Outcome.ERROR],
        skipped=counts[Outcome.SKIPPED],
        families=len(groups),
        pass_rate=rate,
        wilson=None if rate is None else wilson(rate, decided),
        interval=None if rate is None else grouped_wilson(groups),
    )
