import pytest

from agentguard.stats.intervals import corrected_rate
from benchmarks.correction import coverage


def test_the_estimate_is_the_raters_rate_plus_its_mean_mistake():
    estimate, interval = corrected_rate(0.35, 1000, 1000, sampled=100, too_low=6, too_high=7)
    assert (estimate, interval.low, interval.high) == pytest.approx((0.34, 0.263, 0.417), abs=0.004)


@pytest.mark.parametrize("rate", [0.03, 0.1, 0.3])
def test_the_interval_holds_the_truth(rate):
    assert coverage(rate, cases=600, runs=400) >= 0.93


def test_the_textbook_interval_does_not_at_a_low_rate():
    assert coverage(0.03, cases=600, runs=400, pseudo=0) < 0.9
