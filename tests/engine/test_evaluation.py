import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from engine import KNearestNeighbors, cross_validate
from engine.cross_validation import fold_by_fold, fold_indices
from engine.evaluation import accuracy_by_k, confusion_matrix, self_accuracies

both_metrics = pytest.mark.parametrize("metric", ["l1", "l2"])


def scattered(count=103):
    rng = np.random.default_rng(0)
    y = rng.integers(0, 3, count)
    return rng.normal(y[:, None], 1, (count, 4)), np.array(["ant", "bee", "cat"])[y]


@both_metrics
@given(count=st.integers(2, 25), k=st.integers(1, 25), seed=st.integers(0, 1000))
def test_leaving_one_out_equals_training_without_it_even_among_duplicates(metric, count, k, seed):
    rng, k = np.random.default_rng(seed), min(k, count)
    X, y = rng.integers(0, 3, (count, 2)) / 10, rng.integers(0, 3, count)
    knn = KNearestNeighbors(min(k, count - 1), metric)
    left_out = [knn.train(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]])[0] for i in range(count)]
    predicted = KNearestNeighbors(k, metric).train(X, y).predict(X)
    assert self_accuracies(X, y, k, metric) == (np.mean(predicted == y), np.mean(left_out == y))


def test_a_lone_example_cannot_be_left_out():
    assert self_accuracies([[1, 2]], ["a"], 1, "l2") == (1, None)


@both_metrics
def test_accuracy_by_k_agrees_with_scikit_learn(metric):
    (X, y), ks = scattered(), [8, 1, 60]
    theirs = [KNeighborsClassifier(k, metric=metric).fit(X[:60], y[:60]).score(X[60:], y[60:]) for k in ks]
    assert accuracy_by_k(X[:60], y[:60], X[60:], y[60:], ks, metric, "lowest").tolist() == theirs


def test_confusion_matrix_agrees_with_scikit_learn():
    true, predicted = np.random.default_rng(0).integers(0, 19, (2, 300), np.uint8)
    theirs = metrics.confusion_matrix(true, predicted, labels=range(20))
    assert np.array_equal(confusion_matrix(true, predicted, 20), theirs)


@pytest.mark.parametrize("predicted", [[0, -1], [0, 2], [0]])
def test_confusion_matrix_refuses_what_it_cannot_count(predicted):
    with pytest.raises(ValueError, match="from 0 to 1"):
        confusion_matrix([0, 1], predicted, 2)


def test_the_assignments_table(cifar):
    ks = [1, 3, 5, 8, 10, 12, 15, 20, 50, 100]
    accuracy = cross_validate(cifar.train_images[:5000], cifar.train_labels[:5000], ks, shuffle=False)
    correct = dict(zip(ks, (1000 * accuracy).round().tolist(), strict=True))
    assert correct[1] == [263, 257, 264, 278, 266]
    assert correct[5] == [248, 266, 280, 292, 280]
    assert correct[10] == [265, 296, 276, 284, 280]
    assert ks[accuracy.mean(axis=1).argmax()] == 10


@both_metrics
def test_cross_validation_agrees_with_scikit_learn(metric):
    (X, y), ks = scattered(), [4, 1, 15]
    theirs = [cross_val_score(KNeighborsClassifier(k, metric=metric), X, y, cv=KFold(4)) for k in ks]
    assert np.array_equal(cross_validate(X, y, ks, folds=4, metric=metric, shuffle=False), theirs)


@both_metrics
@pytest.mark.parametrize("ties", ["nearest", "lowest"])
@pytest.mark.parametrize(("count", "folds"), [(30, 30), (61, 4), (2101, 2)])
def test_shuffled_folds_full_of_ties_equal_separate_classifiers(metric, ties, count, folds):
    rng, ks = np.random.default_rng(count), [1, 2, 29]
    X, y = rng.integers(0, 2, (count, 33), np.uint8), rng.integers(0, 3, count)
    separately = [
        accuracy_by_k(np.delete(X, fold, 0), np.delete(y, fold), X[fold], y[fold], ks, metric, ties)
        for fold in fold_indices(count, folds, shuffle=True, seed=7)
    ]
    assert np.array_equal(cross_validate(X, y, ks, folds, metric, ties, shuffle=True, seed=7).T, separately)


@both_metrics
def test_rows_in_no_fold_take_no_part(metric):
    X, y = scattered()
    X = (10 * X + 100).astype(np.uint8)
    columns = list(fold_by_fold(X, y, [1, 5], fold_indices(80, 4), metric))
    assert np.array_equal(columns, cross_validate(X[:80], y[:80], [1, 5], 4, metric, shuffle=False).T)


def test_shuffled_folds_hold_every_row_once_and_follow_the_seed():
    first, again, other = (np.concatenate(fold_indices(50, 3, True, seed)).tolist() for seed in (1, 1, 2))
    assert sorted(first) == list(range(50))
    assert first == again != other


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ks": []}, "at least one k"),
        ({"ks": 3}, "at least one k"),
        ({"ks": [0, 3]}, "Each k"),
        ({"ks": [9]}, "k is 9.* only 8"),
        ({"folds": 1}, "from 2"),
        ({"folds": 12}, "folds is 12.* only 11"),
        ({"metric": "l3"}, "metric must be"),
        ({"ties": "coin"}, "ties must be"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_bad_cross_validation_input(settings, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(*scattered(11), **settings)
