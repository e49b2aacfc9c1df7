import random
from collections import Counter

import pytest
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score

from agentguard.stats.agreement import adjusted_rand, cohen_kappa, gwet_ac1, kappa_interval, raw_agreement

GWET_TABLE = [[13, 0, 0], [0, 20, 7], [0, 4, 56]]


def pairs_of(table):
    return [(i, j) for i, row in enumerate(table) for j, count in enumerate(row) for _ in range(count)]


def test_kappa_and_ac1_match_gwet_2014():
    assert cohen_kappa(pairs_of(GWET_TABLE)) == pytest.approx(0.7964094)
    assert cohen_kappa(pairs_of([[20, 5], [10, 15]])) == pytest.approx(0.4)
    assert gwet_ac1(pairs_of(GWET_TABLE), labels=3) == pytest.approx(0.84933055)
    with_gaps = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    assert gwet_ac1(with_gaps, labels=5) == pytest.approx(0.77544407)


def test_kappa_and_the_rand_index_match_scikit_learn():
    draw = random.Random(1)
    for _ in range(100):
        first = [0, 1, *draw.choices(range(3), k=draw.randint(2, 30))]
        second = [label if draw.random() < 0.6 else draw.randrange(3) for label in first]
        pairs = list(zip(first, second, strict=True))
        assert cohen_kappa(pairs) == pytest.approx(cohen_kappa_score(first, second))
        assert adjusted_rand(pairs) == pytest.approx(adjusted_rand_score(first, second))


def test_what_is_undefined_is_none():
    assert [cohen_kappa([]), cohen_kappa([(1, 1)] * 20), raw_agreement([[1]]), gwet_ac1([], 2)] == [None] * 4


def test_perfect_agreement_on_few_items_leaves_doubt():
    interval = kappa_interval({(1, 0, 0, 0): 7, (0, 0, 0, 1): 3}, 1.0)
    assert (interval.low < 0.7, interval.high) == (True, 1)


@pytest.mark.parametrize(("items", "rate", "error"), [(28, 0.3, 0.1), (100, 0.1, 0.05), (60, 0.5, 0.3)])
def test_the_interval_of_kappa_covers_the_truth(items, rate, error):
    says = rate * (1 - error) + (1 - rate) * error
    truth = 1 - error * (1 - error) / (says * (1 - says))
    draw, covered = random.Random(2), 0
    for _ in range(200):
        facts = [draw.random() < rate for _ in range(items)]
        pairs = [tuple(fact != (draw.random() < error) for _ in "ab") for fact in facts]
        groups = Counter(tuple(int(2 * a + b == cell) for cell in range(4)) for a, b in pairs)
        interval = kappa_interval(groups, cohen_kappa(pairs))
        covered += interval.low <= truth <= interval.high
    assert covered >= 182
