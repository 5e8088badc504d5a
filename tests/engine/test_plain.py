"""The slides' code against scikit-learn, and the fast code against the slides'.

Whole numbers and halves have no rounding, so there the two must agree on every tie.
"""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from engine import KNearestNeighbors, knn_regions
from engine.distances import DISTANCES
from engine.plain import NearestNeighbor, plain_knn, plain_neighbors, plain_regions
from engine.regions import pixel_centers
from engine.voting import TIE_RULES, TIED, outright_winner

both_metrics = pytest.mark.parametrize("metric", DISTANCES)
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("dtype", [np.uint8, float])
def test_the_slide_answers_as_scikit_learn_does(dtype):
    X, Q = np.split(np.random.default_rng(0).uniform(0, 256, (120, 500)).astype(dtype), [100])
    y = np.array(list("abcde") * 20)
    expected = KNeighborsClassifier(1, p=1).fit(X.astype(float), y).predict(Q.astype(float))
    assert NearestNeighbor().train(X, y).predict(Q).tolist() == expected.tolist()


@both_metrics
def test_plain_knn_answers_as_scikit_learn_does(metric):
    X, Q = np.split(np.random.default_rng(0).normal(size=(150, 3)), [100])
    y = np.arange(100) % 4
    expected = KNeighborsClassifier(6, metric=metric).fit(X, y).predict(Q)
    assert [plain_knn(X, y, query, 6, metric, "lowest") for query in Q] == expected.tolist()


@given(width=st.sampled_from([2, 48]), count=st.sampled_from([5, 1100]), seed=seeds)
def test_the_fast_search_gives_the_slides_answers(width, count, seed):
    X, Q = np.split(127 * np.random.default_rng(seed).integers(0, 3, (count + 2, width), np.uint8), [count])
    rows = np.arange(count)
    fast = KNearestNeighbors(1, "l1").train(X, rows)
    assert fast.predict(Q).tolist() == NearestNeighbor().train(X, rows).predict(Q).tolist()


@both_metrics
@pytest.mark.parametrize("ties", TIE_RULES)
@given(width=st.sampled_from([2, 48]), count=st.sampled_from([12, 1100]), k=st.integers(1, 12), seed=seeds)
def test_fast_knn_gives_plain_knns_neighbors_and_answers(metric, ties, width, count, k, seed):
    rng = np.random.default_rng(seed)
    X, Q = np.split(127 * rng.integers(0, 3, (count + 5, width), np.uint8), [count])
    y = rng.choice(["ant", "bee", "cat"], count)
    fast = KNearestNeighbors(k, metric, ties).train(X, y)
    assert fast.predict(Q).tolist() == [plain_knn(X, y, query, k, metric, ties) for query in Q]
    plain = [plain_neighbors(X, query, k, DISTANCES[metric]) for query in Q]
    assert np.array_equal(np.stack(fast.neighbors(Q), axis=1), plain)


@both_metrics
@given(count=st.sampled_from([8, 30, 200]), k=st.integers(1, 8), seed=seeds)
def test_fast_regions_give_the_plain_picture(metric, count, k, seed):
    rng, bounds, size = np.random.default_rng(seed), (0, 25, 0, 20), (25, 20)
    points, labels = rng.integers(0, 40, (count, 2)) / 2, rng.choice([0, 2, 3, 7], count)
    plain = plain_regions(points, labels, pixel_centers(bounds, size), k, metric)
    assert np.array_equal(knn_regions(points, labels, k, metric, bounds=bounds, size=size), plain)


def test_only_the_fast_code_takes_rounded_distances_for_equal():
    X, y, Q = np.array([[0.1 + 0.2], [0.3]]), [0, 1], np.zeros((1, 1))
    assert NearestNeighbor().train(X, y).predict(Q).tolist() == [1]
    assert KNearestNeighbors(1, "l1").train(X, y).predict(Q).tolist() == [0]


@pytest.mark.parametrize("classes", [2, 127, 128, 256, 257])
def test_an_outright_winner_among_many_classes(classes):
    votes = np.ones((2, classes), int)
    votes[0, -1] = 2
    assert outright_winner(votes).tolist() == [classes - 1, TIED]
