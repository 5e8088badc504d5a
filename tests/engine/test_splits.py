import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from engine.drift import TODAY, make_drifting, split_the_past
from engine.flattery import keep_the_best, try_every_k
from engine.splits import TEST, accuracy_on_part, deal, folds_beside_the_test_set, three_way_split


@given(st.integers(0, 200), st.integers(1, 50), st.integers(2, 10), st.integers(0, 99))
def test_parts_are_even_and_more_examples_move_none(count, more, parts, seed):
    dealt = deal(count, parts, seed)
    assert np.ptp(np.bincount(dealt, minlength=parts)) <= 1
    assert np.array_equal(deal(count + more, parts, seed)[:count], dealt)


@given(st.integers(5, 200), st.integers(2, 10))
def test_folds_hold_everything_but_the_test_set(count, folds):
    held_out = folds_beside_the_test_set(count, folds)
    assert np.array_equal(np.sort(np.concatenate(held_out)), np.flatnonzero(three_way_split(count) != TEST))
    assert min(map(len, held_out)) >= 1


@pytest.mark.parametrize("metric", ["l1", "l2"])
def test_one_search_gives_scikit_learns_answer_for_every_k(metric):
    random = np.random.default_rng(0)
    X, y, train, ks = random.normal(size=(90, 2)), random.integers(2, size=90), np.arange(90) < 60, [1, 7, 59]
    peers = [KNeighborsClassifier(k, metric=metric).fit(X[train], y[train]) for k in ks]
    expected = [peer.score(X[~train], y[~train]) for peer in peers]
    assert np.array_equal(accuracy_on_part(X, y, train, ~train, ks, metric), expected)


def test_the_best_is_kept_among_the_peeks_only():
    on_test, on_fresh = np.array([[0.5, 0.7, 0.9]]), np.array([[0.6, 0.4, 0.8]])
    assert np.ravel(keep_the_best(on_test, on_fresh, peeks=2)).tolist() == [0.7, 0.4]


def test_peeking_flatters_and_a_small_test_set_flatters_more():
    def flattery(test_size):
        trials = np.array([try_every_k("blobs", 0.7, test_size, seed) for seed in range(100)])
        return [np.subtract(*keep_the_best(trials[:, 0], trials[:, 1], peeks)).mean() for peeks in (1, 50)]

    (one_peek, small_set), (_, large_set) = flattery(20), flattery(300)
    assert abs(one_peek) < 0.02
    assert small_set > 0.04
    assert 0 < large_set < small_set / 2


@pytest.mark.parametrize("seed", range(5))
def test_only_under_drift_does_a_random_split_mislead(seed):
    def scores(drift):
        X, y = make_drifting(drift, seed=seed)
        future = X[:, 0] >= TODAY
        trials = split_the_past(X[:, 0], False), split_the_past(X[:, 0], True), (~future, future)
        return [accuracy_on_part(X, y, *rows, [5], "l2").mean() for rows in trials]

    at_random, in_order, future = scores(drift=1)
    assert at_random - future > 0.2
    assert abs(in_order - future) < (at_random - future) / 2
    assert min(scores(drift=0)) > 0.85
