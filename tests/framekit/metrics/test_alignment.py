from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.metrics import Score, align, bootstrap

sets = st.lists(st.frozensets(st.integers(0, 5), min_size=1), max_size=4)


def shared(first, second):
    return len(first & second) / len(first | second)


def test_the_best_assignment_beats_the_greedy_one():
    weights = {"ax": 0.9, "ay": 0.8, "bx": 0.7, "by": 0}
    alignment = align("ab", "xy", lambda p, g: weights[p + g])
    assert alignment.pairs == [("a", "y"), ("b", "x")]


def test_one_strong_match_beats_two_weak_ones():
    weights = {"ax": 0.9, "ay": 0.1, "bx": 0.1, "by": 0}
    alignment = align("ab", "xy", lambda p, g: weights[p + g])
    assert (alignment.pairs, alignment.spurious, alignment.missed) == ([("a", "x")], ["b"], ["y"])


def test_a_repeated_prediction_earns_credit_once():
    assert align("aab", "ac").score == Score.of(1, 3, 2)


@given(sets, sets)
def test_the_total_is_that_of_trying_every_assignment(predicted, gold):
    few, many = sorted((predicted, gold), key=len)
    best = max(sum(map(shared, few, order)) for order in permutations(many, len(few)))
    assert align(predicted, gold, shared).total == pytest.approx(best)
    assert align(predicted, gold, shared, keys=iter).total == pytest.approx(best)


def test_keys_keep_unrelated_items_from_being_compared():
    compared = []
    align(range(500), range(500), lambda p, g: compared.append(p) or 1, keys=lambda n: [n])
    assert len(compared) == 500


def test_nothing_scores_zero_rather_than_failing():
    assert (Score().precision, Score().recall, Score().f1) == (0, 0, 0)


def test_the_bootstrap_of_a_proportion_is_near_the_normal_interval():
    low, high = bootstrap([1.0] * 280 + [0.0] * 120)
    assert (low, high) == pytest.approx((0.655, 0.745), abs=0.006)


def test_a_paired_bootstrap_sees_a_small_steady_gain():
    baseline = [Score.of(n % 9, 10, 10) for n in range(30)]
    better = [Score.of(n % 9 + 1, 10, 10) for n in range(30)]
    assert bootstrap(better, baseline, resamples=200) == pytest.approx((0.1, 0.1))
