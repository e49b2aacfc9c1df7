"""How often the corrected pass rate's interval holds the truth, under a judge that misses 30% of breaches."""

from random import Random

from agentguard.stats.intervals import corrected_rate

LABELS = 100


def coverage(failure_rate: float, *, cases: int, runs: int, pseudo: float = 1) -> float:
    draw, covered = Random(1), 0
    for _ in range(runs):
        breaches = [draw.random() < failure_rate for _ in range(cases)]
        caught = [breach and draw.random() < 0.7 for breach in breaches]
        missed = sum(breaches[:LABELS]) - sum(caught[:LABELS])
        rate = 1 - sum(caught) / cases
        _, interval = corrected_rate(
            rate, cases, cases, sampled=LABELS, too_low=0, too_high=missed, pseudo=pseudo
        )
        covered += interval.low <= 1 - failure_rate <= interval.high
    return covered / runs


if __name__ == "__main__":
    for cases in (280, 2_000):
        for rate in (0.03, 0.1, 0.3):
            ours, plain = (coverage(rate, cases=cases, runs=4_000, pseudo=pseudo) for pseudo in (1, 0))
            print(f"{cases} cases, {rate:.0%} failing: {ours:.1%}; with no pseudo-counts {plain:.1%}")
