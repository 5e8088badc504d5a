import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from engine import DivergedError, LinearClassifier, LinearModel

both_losses = pytest.mark.parametrize("loss", ["softmax", "svm"])
POINTS, LABELS = make_blobs(60, centers=[(0, 0), (6, 0), (3, 6)], random_state=0)
IMAGES = np.random.default_rng(0).integers(256, size=(20, 32, 32, 3), dtype=np.uint8)
IMAGE_LABELS = np.arange(20) % 4


@pytest.fixture(scope="module")
def on_images():
    return LinearClassifier().train(IMAGES, IMAGE_LABELS)


def unit_length(points):
    return (points - points.mean(axis=0)) / points.std(axis=0) / np.sqrt(2)


@settings(max_examples=8)
@given(st.integers(0, 1000))
def test_softmax_finds_the_optimum_that_scikit_learn_finds(seed):
    points, labels = make_blobs(60, centers=3, cluster_std=4, random_state=seed)
    ours = LinearClassifier(step_size=0.3, regularization=0.01, epochs=300).train(points, labels)
    theirs = LogisticRegression(C=1 / (0.01 * 60), tol=1e-9).fit(unit_length(points), labels)
    assert ours.scores(points) == pytest.approx(theirs.decision_function(unit_length(points)), abs=0.03)


def test_svm_finds_the_margin_that_scikit_learn_finds():
    points, labels = make_blobs(60, centers=[(0, 0), (2, 1)], random_state=0)
    ours = LinearClassifier("svm", regularization=0.02, epochs=1000).train(points, labels)
    # Two opposite rows, w/2 and -w/2, have half the squared length of the single w.
    theirs = SVC(kernel="linear", C=2 / (0.02 * 60), tol=1e-9).fit(unit_length(points), labels)
    lead = ours.scores(points) @ [-1, 1]
    assert lead == pytest.approx(theirs.decision_function(unit_length(points)), abs=0.05)


@both_losses
def test_defaults_fit_small_sets(loss):
    for X, y in (POINTS, LABELS), (IMAGES, IMAGE_LABELS):
        assert np.array_equal(LinearClassifier(loss).train(X, y).predict(X), y)


@both_losses
@pytest.mark.parametrize(("unit", "origin"), [((1e-9, 1e9), 0), (1, 1.7e9), (1e-100, 0), (1e100, 0)])
def test_units_and_origin_do_not_matter(loss, unit, origin):
    moved = POINTS * unit + origin
    expected = LinearClassifier(loss).train(POINTS, LABELS).scores(POINTS)
    assert LinearClassifier(loss).train(moved, LABELS).scores(moved) == pytest.approx(expected, abs=1e-4)


@both_losses
def test_awkward_sets_still_train(loss):
    def predictions(X, y):
        return LinearClassifier(loss).train(X, y).predict(X).tolist()

    assert predictions([[1, 2]], [7]) == [7]
    assert predictions([[0.1, 0.1]] * 3, [0, 1, 1]) == [1, 1, 1]
    assert predictions([[0.1, 0], [0.1, 1], [0.1, 2]], [5, 5, 9]) == [5, 5, 9]
    assert predictions([1, 2, 8, 9], [0, 0, 1, 1]) == [0, 0, 1, 1]
    assert predictions([[True], [False]], [1, 0]) == [1, 0]
    assert predictions([*POINTS, [1e7, 0]], [*LABELS, 1])[-1] == 1


@pytest.mark.parametrize("names", [np.array(["cat", "ant", "bee"]), np.array([9, -1, 0], np.int8)])
def test_predictions_are_the_labels_given(names):
    predicted = LinearClassifier().train(POINTS, names[LABELS]).predict(POINTS)
    assert predicted.dtype == names.dtype
    assert np.array_equal(predicted, names[LABELS])


def test_the_seed_decides_the_result_and_inputs_are_untouched():
    points = POINTS.copy()
    first, again, other = (LinearClassifier(seed=s).train(points, LABELS).model.weights for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.array_equal(points, POINTS)


def test_contributions_and_bias_sum_to_the_scores(on_images):
    maps = on_images.contributions(IMAGES[3])
    assert maps.shape == (4, 32, 32)
    assert maps.sum(axis=(1, 2)) + on_images.bias == pytest.approx(on_images.scores(IMAGES)[3])


def test_bias_at_origin_gives_plain_wx_plus_b():
    model = LinearClassifier().train(POINTS, LABELS).model
    assert POINTS @ model.weights.T + model.bias_at_origin == pytest.approx(model.scores(POINTS))


def test_a_template_is_bright_where_its_class_is():
    images = IMAGES // 4
    images[::2, :8, :, 0] += 150
    templates = LinearClassifier().train(images, np.arange(20) % 2).templates()
    assert (templates.shape, templates.dtype) == ((2, 32, 32, 3), np.uint8)
    assert templates[0, :8, :, 0].min() > 200
    assert templates[1, :8, :, 0].max() < 55
    assert templates[:, 8:].mean() == pytest.approx(127.5, abs=2)


def test_a_model_goes_to_arrays_and_back(on_images):
    restored = LinearModel.from_arrays(on_images.model.to_arrays())
    assert np.array_equal(restored.scores(IMAGES), on_images.scores(IMAGES))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"bias": np.zeros(3)}, "shape"),
        ({"mean": np.zeros(5)}, "shape"),
        ({"bias": np.full(4, np.nan)}, "finite"),
        ({"bias": np.array(list("abcd"))}, "numbers"),
        ({"bias": np.zeros(4, complex)}, "numbers"),
    ],
)
def test_arrays_that_make_no_model_are_refused(on_images, change, message):
    with pytest.raises(ValueError, match=message):
        LinearModel.from_arrays(on_images.model.to_arrays() | change)


@both_losses
@pytest.mark.parametrize("options", [{"step_size": 1e4}, {"step_size": 1e300}, {"regularization": 100}])
@pytest.mark.parametrize("epochs", [1, None])
@pytest.mark.filterwarnings("error")
def test_divergence_is_stopped_and_explained(loss, options, epochs):
    labels = np.arange(60) % 3
    with pytest.raises(DivergedError, match="smaller step size"):
        LinearClassifier(loss, epochs=epochs, **options).train(POINTS, labels)


@pytest.mark.parametrize(
    "options",
    [
        {"loss": "hinge"},
        {"step_size": 0},
        {"step_size": np.nan},
        {"step_size": "1"},
        {"regularization": -1},
        {"regularization": np.inf},
        {"epochs": 0},
        {"epochs": 2.5},
        {"seed": -1},
    ],
)
def test_bad_settings_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        LinearClassifier(**options)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.empty((0, 2)), [], "at least one"),
        (POINTS, LABELS[:59], "60.*59"),
        ([[0, np.nan], [1, 1]], [0, 1], "NaN"),
        ([["a", "b"]], [0], "numbers"),
        (POINTS, POINTS[:, 0], "labels"),
        (POINTS * 1e200, LABELS, "large"),
    ],
)
def test_bad_training_data_is_refused(X, y, message):
    with pytest.raises(ValueError, match=message):
        LinearClassifier().train(X, y)


def test_bad_queries_are_refused(on_images):
    with pytest.raises(ValueError, match="train"):
        LinearClassifier().predict(POINTS)
    with pytest.raises(ValueError, match="3,072"):
        on_images.predict(IMAGES[0])
    with pytest.raises(ValueError, match="3,072"):
        on_images.contributions(IMAGES[0, :16])
    with pytest.raises(ValueError, match="NaN"):
        on_images.predict(np.full((1, 32, 32, 3), np.nan))


def test_no_queries_give_no_answers(on_images):
    assert on_images.scores(IMAGES[:0]).shape == (0, 4)


def test_defaults_pass_40_percent_on_cifar_without_a_float_copy(cifar):
    tracemalloc.start()
    predicted = LinearClassifier().train(cifar.train_images, cifar.train_labels).predict(cifar.test_images)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert np.mean(predicted == cifar.test_labels) >= 0.40
    assert peak < cifar.train_images.nbytes / 4


def test_svm_reaches_the_assignments_figure_on_its_validation_split(cifar):
    model = LinearClassifier("svm").train(cifar.train_images[:49_000], cifar.train_labels[:49_000])
    assert np.mean(model.predict(cifar.train_images[49_000:]) == cifar.train_labels[49_000:]) >= 0.385
