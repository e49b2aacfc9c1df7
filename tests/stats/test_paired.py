import random
from itertools import product

import pytest
from scipy.stats import binomtest, false_discovery_control

from agentguard.stats.significance import (
    benjamini_hochberg,
    holm,
    mcnemar,
    newcombe_paired,
    paired_ratio,
    sign_flip,
)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((36, 12, 2, 0), (0.05692958, 0.3404276)),
        ((18, 12, 2, 18), (0.05617184, 0.32897597)),
        ((53, 0, 0, 1), (-0.07293815, 0.07293815)),
        ((0, 30, 0, 0), (0.83946782, 1.0)),
    ],
)
def test_the_paired_interval_matches_newcombe_1998(cells, expected):
    pairs = [
        pair
        for pair, count in zip([(1, 1), (1, 0), (0, 1), (0, 0)], cells, strict=True)
        for _ in range(count)
    ]
    interval = newcombe_paired(pairs)
    assert (interval.low, interval.high) == pytest.approx(expected)


def test_mcnemar_and_the_sign_flip_are_the_exact_sign_test_on_whole_differences():
    for up, down in product(range(1, 12), range(6)):
        exact = binomtest(up, up + down, alternative="greater").pvalue
        assert mcnemar(up, down) == pytest.approx(exact)
        assert sign_flip([1] * up + [-1] * down + [0] * 3) == pytest.approx(exact)
    assert sign_flip([1] * 280 + [-1] * 230) == pytest.approx(mcnemar(280, 230), rel=0.02)
    assert mcnemar(0, 0) == sign_flip([]) == 1


def test_the_sign_flip_matches_enumeration():
    draw = random.Random(1)
    for _ in range(30):
        fifths = [draw.randint(-5, 5) for _ in range(8)]
        sums = [sum(map(int.__mul__, signs, fifths)) for signs in product((1, -1), repeat=8)]
        assert sign_flip([n / 5 for n in fifths]) == pytest.approx(sum(s >= sum(fifths) for s in sums) / 256)


def test_the_corrections():
    draw = random.Random(1)
    p = {n: draw.random() ** 3 for n in range(15)}
    q = benjamini_hochberg(p)
    assert [q[n] for n in p] == pytest.approx(list(false_discovery_control(list(p.values()))))
    assert holm({"a": 0.01, "b": 0.04, "c": 0.03}) == pytest.approx({"a": 0.03, "c": 0.06, "b": 0.06})


def test_a_ratio_is_finite_when_the_control_never_fails():
    lift, interval = paired_ratio(0, 10, 0)
    assert 1 < interval.low < lift == 21 < interval.high
