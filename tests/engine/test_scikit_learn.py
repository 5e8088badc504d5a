"""The engine as users of scikit-learn and pandas call it."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine import KNearestNeighbors, LinearClassifier, cross_validate, knn_regions, train_with_checkpoints
from engine.evaluation import accuracy_by_k, self_accuracies

both_classifiers = pytest.mark.parametrize("kind", [KNearestNeighbors, LinearClassifier])
IRIS = load_iris(as_frame=True)
FRAME, NAMES = IRIS.data, IRIS.target_names[IRIS.target]
X = FRAME.to_numpy() + np.random.default_rng(0).normal(0, 0.01, FRAME.shape)  # no two equal distances


def test_cross_validation_is_not_misled_by_sorted_classes():
    assert cross_validate(FRAME, NAMES, folds=3).min() > 0.9
    assert np.array_equal(cross_validate(FRAME, NAMES, folds=3), cross_validate(FRAME, NAMES, folds=3))
    assert cross_validate(FRAME, NAMES, folds=3, shuffle=False).max() == 0


def test_a_grid_search_over_a_pipeline_gives_scikit_learns_table():
    def search(step, k):
        name = type(step).__name__.lower()
        grid = {f"{name}__{k}": [1, 4, 15], f"{name}__metric": ["l1", "l2"]}
        found = GridSearchCV(make_pipeline(StandardScaler(), step), grid, error_score="raise").fit(X, NAMES)
        return found.cv_results_["mean_test_score"]

    ours, theirs = (
        search(KNearestNeighbors(ties="lowest"), "k"),
        search(KNeighborsClassifier(), "n_neighbors"),
    )
    assert ours.reshape(3, 2).tolist() == theirs.reshape(2, 3).T.tolist()


def test_vote_shares_are_scikit_learns():
    ours, theirs = (knn.fit(X[::2], NAMES[::2]) for knn in (KNearestNeighbors(7), KNeighborsClassifier(7)))
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    assert ours.predict_proba(X[1::2]) == pytest.approx(theirs.predict_proba(X[1::2]))


@both_classifiers
@pytest.mark.filterwarnings("error")
def test_scikit_learns_tools_accept_it(kind):
    assert is_classifier(kind())
    assert cross_val_score(kind(), FRAME, NAMES, cv=3).min() > 0.9
    assert cross_val_score(kind(), FRAME, NAMES, cv=3, scoring="roc_auc_ovr").min() > 0.9
    assert cross_val_predict(kind(), FRAME, NAMES, method="predict_proba").sum(axis=1) == pytest.approx(1)
    pipeline = pickle.loads(pickle.dumps(make_pipeline(StandardScaler(), kind()).fit(X[::2], NAMES[::2])))
    predicted = pipeline.predict(X)
    assert pipeline.score(X, NAMES) == accuracy_score(NAMES, predicted) < 1
    assert pipeline.classes_[pipeline.predict_proba(X).argmax(axis=1)].tolist() == predicted.tolist()


def test_a_new_loss_brings_its_own_defaults():
    changed = clone(LinearClassifier()).set_params(loss="svm").fit(X, NAMES)
    assert np.array_equal(changed.scores(X), LinearClassifier("svm").train(X, NAMES).scores(X))


@pytest.mark.parametrize(
    ("kind", "change"), [(KNearestNeighbors, {"metric": "l1"}), (LinearClassifier, {"epochs": 5})]
)
def test_new_settings_are_checked_and_need_new_training(kind, change):
    classifier = kind().fit(X, NAMES)
    for bad in ({"n_neighbors": 3}, dict.fromkeys(change, 0)):
        with pytest.raises(ValueError, match=next(iter(bad))):
            classifier.set_params(**bad)
    assert classifier.score(X, NAMES) > 0.9
    assert classifier.set_params(**change).get_params() == kind(**change).get_params()
    with pytest.raises(ValueError, match="Call train"):
        classifier.predict(X)


@both_classifiers
@pytest.mark.parametrize("other", [FRAME.iloc[:, ::-1], FRAME.add_prefix("x"), FRAME.iloc[:, :3]])
def test_other_columns_are_refused(kind, other):
    classifier = kind().fit(FRAME, NAMES)
    assert np.array_equal(classifier.predict(FRAME), classifier.predict(FRAME.to_numpy()))
    for ask in (
        classifier.predict,
        classifier.predict_proba,
        lambda Q: accuracy_by_k(FRAME, NAMES, Q, NAMES, [1], "l2"),
        lambda Q: next(train_with_checkpoints(LinearClassifier(), FRAME, NAMES, Q, NAMES)),
    ):
        with pytest.raises(ValueError, match="same columns in the same order"):
            ask(other)


@both_classifiers
@pytest.mark.parametrize(
    "y",
    [
        ["a", np.nan, "b"],
        ["a", None, "b"],
        [0, np.nan, 1],
        pd.Series(["a", np.nan, "b"]),
        pd.Series(["a", None, "b"], dtype="category"),
        pd.Series(["a", None, "b"], dtype="string"),
        pd.Series([0, None, 1], dtype="Int64"),
        pd.DataFrame({"label": [True, None, False]}, dtype="boolean"),
    ],
)
def test_a_missing_label_is_refused(kind, y):
    with pytest.raises(ValueError, match=r"row 1 .*missing"):
        kind().fit(X[:3], y)


@both_classifiers
@pytest.mark.parametrize("column", [NAMES[:, None], pd.DataFrame({"species": NAMES})])
def test_labels_in_a_column(kind, column):
    classifier, expected = kind().fit(X, column), kind().fit(X, NAMES)
    assert classifier.predict(X).tolist() == expected.predict(X).tolist()
    assert classifier.score(X, column) == expected.score(X, NAMES)


def test_labels_in_a_column_elsewhere():
    column, model = NAMES[:, None], LinearClassifier().train(X, NAMES).model
    assert self_accuracies(X, column, 3, "l2") == self_accuracies(X, NAMES, 3, "l2")
    assert model.accuracy(X, column) == model.accuracy(X, NAMES)
    assert knn_regions([[0, 0], [2, 0]], [[4], [7]], bounds=(0, 2, 0, 1), size=(2, 1)).tolist() == [[4, 7]]


@both_classifiers
def test_bool_and_nullable_columns(kind):
    frame = FRAME.assign(long=X[:, 2] > 4, rank=np.arange(150) % 3)
    expected = kind().fit(frame.astype(float), NAMES).predict_proba(frame.astype(float))
    for table in (frame, frame.convert_dtypes()):
        assert np.array_equal(kind().fit(table, NAMES).predict_proba(table), expected)
    table.iloc[3, 0] = None
    with pytest.raises(ValueError, match=r"<NA>.*missing"):
        kind().fit(table, NAMES)
    with pytest.raises(ValueError, match=r"'setosa'.*text"):
        kind().fit(frame.assign(species=NAMES), NAMES)


def test_changing_a_frame_after_training_changes_no_answer():
    frame = pd.DataFrame(X.copy())
    knn = KNearestNeighbors().fit(frame, NAMES)
    frame.iloc[:100, :] = 0.0
    assert knn.score(X, NAMES) == 1


def test_the_engine_runs_without_scikit_learn_and_pandas():
    program = """import sys; sys.modules.update(sklearn=None, pandas=None); import engine
print(engine.KNearestNeighbors(3).set_params(k=1).fit([0, 9], [0, 1]).score([1, 2], [0, 1]))"""
    assert (
        float(subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2])) == 0.5
    )
