from random import Random

import pytest
from scipy.special import stdtrit

from agentguard.stats.intervals import t_quantile


def test_the_quantile_of_a_95_percent_interval_matches_scipy():
    for degrees in [*range(1, 1_100), 30_000, 10**9]:
        assert t_quantile(0.975, degrees) == pytest.approx(stdtrit(degrees, 0.975), rel=0, abs=1e-11)


def test_any_quantile_matches_scipy():
    random = Random(1)
    for _ in range(2_000):
        chance = random.choice([0.001, 0.5, 0.999, *(random.uniform(0.001, 0.999) for _ in range(7))])
        degrees = round(10 ** random.uniform(0, 5))
        assert t_quantile(chance, degrees) == pytest.approx(stdtrit(degrees, chance), rel=0, abs=1e-9)


@pytest.mark.parametrize(("chance", "degrees"), [(0, 5), (1, 5), (0.975, 0)])
def test_a_quantile_that_does_not_exist_is_refused(chance, degrees):
    with pytest.raises(ValueError):
        t_quantile(chance, degrees)
