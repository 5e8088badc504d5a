import pickle

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neural_network import MLPClassifier

from engine import DivergedError, TwoLayerNetwork
from engine.datasets import make_points
from engine.hidden_layer import Network
from engine.networks.two_layer import roughness_gradient
from engine.networks.two_layer_model import TwoLayerModel

POINTS, LABELS = make_points("xor", 200, noise=0.2, classes=2, seed=0)


def roughness(templates):
    return sum(np.square(np.diff(templates, axis=axis)).sum() for axis in (1, 2)) / 2


def test_the_gradient_of_roughness_matches_a_finite_difference():
    templates = np.random.default_rng(0).normal(size=(2, 4, 5, 3))
    nudges = 1e-6 * np.eye(templates.size).reshape(-1, *templates.shape)
    expected = [(roughness(templates + nudge) - roughness(templates - nudge)) / 2e-6 for nudge in nudges]
    assert roughness_gradient(templates).ravel() == pytest.approx(expected, abs=1e-6)


def test_it_learns_xor_in_any_unit_and_with_any_labels():
    points, names = POINTS * [1000, 0.001] + [1e6, -5], np.array(["a", "b"])[LABELS]
    assert cross_val_score(TwoLayerNetwork(16), points, names, cv=2).min() > 0.9


def test_scikit_learn_gives_the_same_probabilities_from_the_same_weights():
    points, labels = make_points("blobs", 90, classes=3)
    ours = TwoLayerNetwork(8, epochs=5).train(points, labels)
    W1, b1, W2, b2 = ours.model.network
    theirs = MLPClassifier((8,)).partial_fit(points, labels, classes=[0, 1, 2])
    theirs.coefs_, theirs.intercepts_ = [W1.T, W2.T], [b1, b2]
    assert ours.predict_proba(points) == pytest.approx(theirs.predict_proba(points - ours.model.mean))


def test_steps_end_where_training_does_and_snapshots_stay_as_they_were():
    network = TwoLayerNetwork(8, epochs=3)
    seen = [(step.step, step.steps, step.snapshot()) for step in network.steps(POINTS, LABELS)]
    assert [(step, steps) for step, steps, _ in seen] == [(step, 24) for step in range(25)]
    first, last = seen[0][2], pickle.loads(pickle.dumps(seen[-1][2]))
    assert np.array_equal(last.scores(POINTS), network.train(POINTS, LABELS).scores(POINTS))
    assert not any(np.array_equal(old, new) for old, new in zip(first.network, last.network, strict=True))


def test_units_are_grouped_by_their_vote_with_the_strongest_first():
    W1 = np.array([[1.0], [1], [5], [1]])
    W2 = np.array([[2.0, 0, 1, 9], [0, 1, 0, 8.5], [0, 0, 0, 8.5]])  # the last unit raises all nearly alike
    model = TwoLayerModel(Network(W1, np.zeros(4), W2, np.zeros(3)), np.zeros(1), np.arange(3))
    assert [units.tolist() for units in model.units_by_class()] == [[2, 0, 3], [1], []]


@pytest.mark.parametrize(
    "setting", [{"units": 0}, {"step_size": 0}, {"regularization": -1}, {"smoothing": "a"}, {"epochs": 1.5}]
)
def test_bad_settings_are_refused(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        TwoLayerNetwork(**setting)


def test_bad_use_is_explained():
    with pytest.raises(ValueError, match="not trained yet"):
        TwoLayerNetwork().templates()
    with pytest.raises(ValueError, match=r"pass \[example\]"):
        TwoLayerNetwork(epochs=1).train(POINTS, LABELS).predict(POINTS[0])
    with pytest.raises(DivergedError):
        TwoLayerNetwork(step_size=1e4).train(POINTS, LABELS)


@pytest.fixture(scope="module")
def on_cifar(cifar):
    return TwoLayerNetwork(units=100).train(cifar.train_images, cifar.train_labels)


def test_accuracy_on_cifar(cifar, on_cifar):
    assert on_cifar.score(cifar.test_images, cifar.test_labels) >= 0.52


def test_every_template_is_smooth_and_in_use(cifar, on_cifar):
    templates = on_cifar.templates()
    assert templates.shape == (100, 32, 32, 3) and templates.dtype == np.uint8
    likeness = [np.corrcoef(each[:, 1:].ravel(), each[:, :-1].ravel())[0, 1] for each in templates]
    assert min(likeness) > 0.8  # of neighboring pixels; speckle has 0
    assert on_cifar.model.hidden(cifar.test_images[:1000]).any(axis=0).all()


def test_cars_come_in_red_and_in_blue(cifar, on_cifar):
    cars = on_cifar.templates()[on_cifar.units_by_class()[1]]
    red, _, blue = cars[:, 14:22, 8:24].mean(axis=(1, 2)).T
    assert (red - blue).max() > 50 and (blue - red).max() > 50
