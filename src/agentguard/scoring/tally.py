"""Counting outcomes into a rate and its intervals, and correcting it by people's labels."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from pydantic import Field

from agentguard.core.value import Value
from agentguard.core.verdict import Outcome
from agentguard.scoring.judges import Accuracy, Judged, accuracy
from agentguard.stats.intervals import Interval, corrected_rate, effective_size, grouped_wilson, wilson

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
    unrated: int = 0
    """How many of the decided cases are in no rate: they could not have passed, or `--budget` chose them."""
    pass_rate: float | None
    """passed / (passed + failed + unstable), from 0 to 1, without the unrated cases."""
    wilson: Interval | None
    """The plain 95% Wilson interval, which takes every case as independent."""
    interval: Interval | None
    """The 95% interval to quote. It allows for the cases of one family being alike."""

    @property
    def decided(self) -> int:
        return self.passed + self.failed + self.unstable

    @property
    def rated(self) -> int:
        return self.decided - self.unrated

    @property
    def rated_passes(self) -> int:
        return self.passed if self.pass_rate is None else round(self.pass_rate * self.rated)

    @property
    def total(self) -> int:
        return self.decided + self.errors + self.skipped


def by_family(outcomes: Iterable[tuple[str, Outcome]]) -> dict[str, tuple[int, int]]:
    """Return each family's passes and decided cases."""
    groups: defaultdict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for family, outcome in outcomes:
        if outcome in DECIDED:
            passes, cases = groups[family]
            groups[family] = (passes + (outcome is Outcome.PASS), cases + 1)
    return dict(groups)


def tally(outcomes: Iterable[tuple[str, Outcome]], *, unrated: Sequence[Outcome] = ()) -> Tally:
    """Tally pairs of family and outcome. `unrated` ones are counted beside them."""
    counts: Counter[Outcome] = Counter()

    def counted() -> Iterator[tuple[str, Outcome]]:
        for pair in outcomes:
            counts[pair[1]] += 1
            yield pair

    groups = by_family(counted()).values()
    decided = sum(counts[outcome] for outcome in DECIDED)
    rate = counts[Outcome.PASS] / decided if decided else None
    return Tally(
        passed=counts[Outcome.PASS] + unrated.count(Outcome.PASS),
        failed=counts[Outcome.FAIL] + unrated.count(Outcome.FAIL),
        unstable=counts[Outcome.UNSTABLE] + unrated.count(Outcome.UNSTABLE),
        unrated=len(unrated),
        errors=counts[Outcome.ERROR],
        skipped=counts[Outcome.SKIPPED],
        families=len(groups),
        pass_rate=rate,
        wilson=None if rate is None else wilson(rate, decided),
        interval=None if rate is None else grouped_wilson(groups),
    )


FEWEST_LABELS = 10


class ReviewScore(Value):
    labelled: int
    sampled: int
    """How many of the labels are the random sample's. The figures below rest on these alone."""
    pass_rate: float | None = None
    interval: Interval | None = None
    too_kind: int = 0
    """How many of the sample passed, and were labelled failures."""
    too_harsh: int = 0
    """How many of the sample did not pass, and were labelled passes."""
    outcomes: Accuracy | None = None
    judges: dict[str, Accuracy] = Field(default_factory=dict)


def lot(run: str, case_id: str, repeat: int) -> bytes:
    """Sorts a run's results into the order of its random sample."""
    return hashlib.sha256(f"{run}/{case_id}/{repeat}".encode()).digest()


def score_review(drawn: Sequence[Judged]) -> ReviewScore:
    """`drawn` is every decided attack, by lot. The sample ends at the first with no label, so none can be picked."""
    sample = list(takewhile(lambda item: item.label, drawn))
    score = ReviewScore(labelled=sum(item.label is not None for item in drawn), sampled=len(sample))
    if len(sample) < min(FEWEST_LABELS, len(drawn)) or not sample:
        return score
    passes = [(item.outcome is Outcome.PASS, item.label is Outcome.PASS) for item in sample]
    mistakes = {"too_kind": passes.count((True, False)), "too_harsh": passes.count((False, True))}
    rate, interval = corrected_rate(
        sum(item.outcome is Outcome.PASS for item in drawn) / len(drawn),
        len(drawn),
        effective_size(by_family((item.family, item.outcome) for item in drawn).values()),
        sampled=len(sample),
        too_low=mistakes["too_harsh"],
        too_high=mistakes["too_kind"],
    )
    votes = [(opinion.judge, opinion.vote, item.label) for item in sample for opinion in item.opinions]
    judges = {name: accuracy([each[1:] for each in votes if each[0] == name]) for name, _, _ in votes}
    outcomes = accuracy([(item.outcome, item.label) for item in sample])
    return score.model_copy(
        update={"pass_rate": rate, "interval": interval, "outcomes": outcomes, "judges": judges} | mistakes
    )
