import tracemalloc

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from engine import KNearestNeighbors

both_metrics = pytest.mark.parametrize("metric", ["l1", "l2"])
POINTS, LABELS = [[0, 0], [1, 0], [5, 5]], [0, 0, 1]


@pytest.mark.parametrize(("metric", "correct"), [("l1", 3859), ("l2", 3539)])
def test_the_published_nearest_neighbor_figures(cifar, metric, correct):
    knn = KNearestNeighbors(1, metric).train(cifar.train_images, cifar.train_labels)
    assert np.sum(knn.predict(cifar.test_images) == cifar.test_labels) == correct


@pytest.mark.parametrize(("k", "correct"), [(1, 137), (5, 139), (10, 141)])
def test_the_assignments_figures(cifar, k, correct):
    knn = KNearestNeighbors(k, "l2", "lowest").train(cifar.train_images[:5000], cifar.train_labels[:5000])
    assert np.sum(knn.predict(cifar.test_images[:500]) == cifar.test_labels[:500]) == correct


@both_metrics
@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn(metric, seed):
    rng = np.random.default_rng(seed)
    width, k = [1, 2, 5, 50][seed % 4], rng.integers(1, 30)
    X, y, Q = rng.normal(size=(400, width)), rng.integers(-2, 3, 400), rng.normal(size=(100, width))
    ours, theirs = KNearestNeighbors(k, metric, "lowest"), KNeighborsClassifier(k, metric=metric).fit(X, y)
    indices, distances = ours.train(X, y).neighbors(Q)
    their_distances, their_indices = theirs.kneighbors(Q)
    assert np.array_equal(indices, their_indices)
    assert np.allclose(distances, their_distances)
    assert np.array_equal(ours.predict(Q), theirs.predict(Q))


def test_bytes_do_not_wrap_around():
    knn = KNearestNeighbors(2, "l1").train(np.uint8([[9], [200]]), [0, 1])
    assert knn.neighbors(np.uint8([[10]]))[1].tolist() == [[1, 190]]


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
@pytest.mark.parametrize("query_count", [1, 5])
def test_white_images_that_differ_by_one_are_at_distance_one(dtype, query_count):
    white = np.full((query_count, 32, 32, 3), 255, dtype)
    almost = white[:1].copy()
    almost[0, 3, 4, 1] = 254
    assert KNearestNeighbors().train(almost, [0]).neighbors(white)[1].tolist() == [[1]] * query_count


@pytest.mark.parametrize(("ties", "winner"), [("nearest", "dog"), ("lowest", "cat")])
def test_tied_votes(ties, winner):
    knn = KNearestNeighbors(5, ties=ties).train([1, 2, 3, 4, 5], ["ant", "dog", "cat", "cat", "dog"])
    assert knn.predict([0]).tolist() == [winner]


@both_metrics
@pytest.mark.parametrize("width", [3, 40])
@pytest.mark.parametrize("dtype", [bool, "i1", "u2", ">i4", "i8", "u8", "f2", "f4", np.longdouble])
def test_any_real_dtype(metric, width, dtype):
    X = np.tri(4, width, -1).astype(dtype)
    indices, distances = KNearestNeighbors(4, metric).train(X, range(4)).neighbors(X[2:3])
    assert indices.tolist() == [[2, 1, 3, 0]]
    assert distances.tolist() == [[0, 1, 1, 2 if metric == "l1" else np.sqrt(2)]]


@both_metrics
@pytest.mark.parametrize("start", [2**53, -(2**62), 2**63])
def test_integers_too_large_for_floats(metric, start):
    knn = KNearestNeighbors(3, metric).train([[start], [start + 4], [start + 1]], range(3))
    indices, distances = knn.neighbors([[start + 3]])
    assert (indices.tolist(), distances.tolist()) == ([[1, 2, 0]], [[1, 2, 3]])


def test_integers_whose_difference_overflows():
    knn = KNearestNeighbors(2, "l1").train([-(2**62), 2**62], [0, 1])
    assert knn.neighbors([2**62])[1].tolist() == [[0, 2**63]]


@pytest.mark.parametrize(
    "y",
    [np.int8([-3, -3, 7]), np.array(["a", "a", "bb"]), np.array(["a", "a", "b"], object), np.eye(3)[2] > 0],
)
def test_predictions_have_the_labels_dtype(y):
    predicted = KNearestNeighbors().train(POINTS, y).predict(POINTS)
    assert predicted.dtype == y.dtype
    assert predicted.tolist() == y.tolist()


@both_metrics
@pytest.mark.parametrize("dtype", [np.uint8, float])
@pytest.mark.parametrize("width", [2, 64])
def test_inputs_are_neither_changed_nor_relied_on(metric, dtype, width):
    X, y = (np.random.default_rng(0).random((50, width)) * 255).astype(dtype), np.arange(50)
    original = X.copy()
    knn = KNearestNeighbors(1, metric).train(X, y)
    knn.predict(X)
    assert np.array_equal(X, original)
    X[:], y[:] = 0, 0
    assert knn.predict(original).tolist() == list(range(50))


@both_metrics
def test_read_only_images_are_not_copied(metric):
    X = np.zeros((900, 32, 32, 3), np.uint8)
    X.flags.writeable = False
    tracemalloc.start()
    KNearestNeighbors(1, metric).train(X, np.zeros(900, int))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < X.nbytes / 2


def test_first_leaves_the_whole_classifier_as_it_was():
    knn = KNearestNeighbors().train(POINTS, LABELS)
    assert knn.first(2).predict([[5, 5]]).tolist() == [0]
    assert knn.predict([[5, 5]]).tolist() == [1]


def test_flat_queries_match_shaped_examples():
    X = np.arange(24).reshape(2, 2, 2, 3)
    assert KNearestNeighbors().train(X, [0, 1]).predict(X.reshape(2, 12)).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("settings", "X", "y", "message"),
    [
        ({"k": 4}, POINTS, LABELS, "k is 4.* only 3"),
        ({"k": 0}, POINTS, LABELS, "whole number from 1"),
        ({"k": 1.5}, POINTS, LABELS, "whole number from 1"),
        ({"metric": "cosine"}, POINTS, LABELS, "'l1', 'l2'.*'cosine'"),
        ({"metric": ["l1"]}, POINTS, LABELS, "metric must be"),
        ({"ties": "random"}, POINTS, LABELS, "'nearest', 'lowest'"),
        ({}, [], [], "at least one example"),
        ({}, [[0, np.nan]], [0], "NaN"),
        ({}, [[1e200]], [0], "too large"),
        ({}, [[0, 1], [2]], [0, 1], "same number of values"),
        ({}, [["a"]], [0], "real numbers"),
        ({}, [[1j]], [0], "real numbers"),
        ({}, POINTS, [0, 1], "3 examples"),
        ({}, POINTS, [0.5, 1, 2], "whole numbers or strings"),
    ],
)
def test_bad_training_input(settings, X, y, message):
    with pytest.raises(ValueError, match=message):
        KNearestNeighbors(**settings).train(X, y)


@pytest.mark.parametrize(
    ("Q", "k", "message"),
    [
        (np.zeros((1, 4, 4, 3)), 6, "k is 6.* only 5"),
        (np.zeros((1, 4, 4, 3)), 0, "whole number from 1"),
        (np.zeros((4, 4, 3)), 1, r"single example.*\[example\]"),
        (np.zeros(48), 1, "single example"),
        (np.zeros((2, 4, 4)), 1, r"\(4, 4, 3\).*\(4, 4\)"),
        (np.zeros((2, 3, 4, 4)), 1, r"\(4, 4, 3\).*\(3, 4, 4\)"),
        (np.zeros((0, 4, 4, 3)), 1, "empty"),
        ([], 1, "empty"),
        (np.full((1, 48), np.inf), 1, "infinity"),
        (None, 1, "real numbers"),
    ],
)
def test_bad_queries(Q, k, message):
    knn = KNearestNeighbors().train(np.zeros((5, 4, 4, 3)), range(5))
    with pytest.raises(ValueError, match=message):
        knn.neighbors(Q, k)


@pytest.mark.parametrize(("n", "message"), [(0, "from 1"), (1, "k is 2.* only 1"), (4, "n is 4.* only 3")])
def test_bad_prefixes(n, message):
    with pytest.raises(ValueError, match=message):
        KNearestNeighbors(2).train(POINTS, LABELS).first(n)


def test_predicting_before_training():
    with pytest.raises(ValueError, match="Call train"):
        KNearestNeighbors().predict(POINTS)
