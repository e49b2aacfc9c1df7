from random import Random
from statistics import mean

import pytest

from agentguard.stats.intervals import effective_size, grouped_wilson, wilson


@pytest.mark.parametrize(
    ("passes", "cases", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilson_matches_newcombe_1998(passes, cases, low, high):
    interval = wilson(passes / cases, cases)
    assert (interval.low, interval.high) == pytest.approx((low, high), abs=1e-4)


def test_one_case_a_family_gives_plain_wilson():
    assert grouped_wilson([(1, 1)] * 18 + [(0, 1)] * 7) == wilson(18 / 25, 25)


def test_identical_repeats_add_nothing():
    assert grouped_wilson([(5, 5)] * 18 + [(0, 5)] * 7) == wilson(18 / 25, 25)
    assert grouped_wilson([(5, 5)] * 25) == wilson(1, 25)


def test_families_that_all_share_one_rate_count_in_full():
    assert effective_size([(2, 4)] * 10) == 40


def test_effective_size_follows_the_formula():
    groups = [(4, 4), (3, 4), (1, 4), (2, 4), (4, 4), (3, 4)]
    rate = 17 / 24
    variance = 6 / 5 * sum((y - m * rate) ** 2 for y, m in groups) / 24**2
    assert effective_size(groups) == pytest.approx(
        rate * (1 - rate) / variance * (1.96 / 2.5706) ** 2, rel=1e-3
    )


def test_any_groups_give_an_interval_round_the_rate_and_no_narrower_than_wilson():
    random = Random(1)
    for _ in range(500):
        groups = [(random.randint(0, m), m) for m in random.choices(range(1, 7), k=random.randint(1, 20))]
        size = sum(m for _, m in groups)
        rate = sum(y for y, _ in groups) / size
        grouped, plain = grouped_wilson(groups), wilson(rate, size)
        assert 0 <= grouped.low <= plain.low + 1e-12 <= rate + 1e-12
        assert rate - 1e-12 <= plain.high - 1e-12 <= grouped.high <= 1


def test_the_interval_covers_the_truth_when_cases_come_in_groups():
    from benchmarks.coverage import coverages

    found = coverages(runs=150)
    assert mean(row.grouped for row in found) >= 0.93
    assert mean(row.plain for row in found) < 0.90
