import numpy as np
import pytest

from engine import LinearClassifier
from engine.datasets import make_points
from engine.hidden_layer import STEPS, Network, backpropagate, train_network

HARD_SETS = ["xor", "rings", "islands"]


def hard_set(shape, seed, size=200):
    return make_points(shape, size, noise=0.2, classes=2, seed=seed)


def accuracy(network, points, labels):
    return np.mean(network.scores(points).argmax(axis=1) == labels)


def best_line(points, labels):
    """The accuracy of the best of all cuts, at every degree."""
    angles = np.radians(np.arange(360))
    order = np.argsort(points @ [np.cos(angles), np.sin(angles)], axis=0)
    gains = np.cumsum(np.where(labels == 0, 1, -1)[order], axis=0)
    return (labels.sum() + gains.max()) / len(labels)


@pytest.mark.parametrize("seed", range(3))
def test_every_gradient_matches_a_finite_difference(seed):
    random = np.random.default_rng(seed)
    network = Network(*(random.normal(size=shape) for shape in [(5, 2), 5, (3, 5), 3]))
    x, labels = random.normal(size=(12, 2)), random.integers(0, 3, 12)
    for parameter, gradient in zip(network, backpropagate(network, x, labels)[1], strict=True):
        for index, value in np.ndenumerate(parameter.copy()):
            losses = []
            for nudge in (1e-6, -1e-6, 0):
                parameter[index] = value + nudge
                losses.append(backpropagate(network, x, labels)[0])
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("shape", HARD_SETS)
def test_a_line_fails_where_the_hidden_layer_succeeds(shape, seed):
    points, labels = hard_set(shape, seed)
    assert best_line(points, labels) < 0.8
    for loss in ("softmax", "svm"):
        assert np.mean(LinearClassifier(loss).train(points, labels).predict(points) == labels) < 0.8
    *_, network = train_network(points, labels, seed=seed)
    assert accuracy(network, points, labels) > 0.95
    # Fresh points are harder: a hundred points of sea leave gaps that an island can spread into.
    assert accuracy(network, *hard_set(shape, seed + 100, size=1000)) > (0.9 if shape == "islands" else 0.95)


def test_units_and_label_names_do_not_matter():
    points, labels = hard_set("xor", 0)
    elsewhere = points * [1000, 0.001] + [1e6, -5]
    *_, usual = train_network(points, labels)
    *_, moved = train_network(elsewhere, np.array(["a", "b"])[labels])
    assert moved.scores(elsewhere) == pytest.approx(usual.scores(points), abs=1e-3)


def test_each_step_is_a_separate_network_and_the_first_only_guesses():
    points, labels = hard_set("rings", 0)
    networks = list(train_network(points, labels))
    assert len(networks) == STEPS + 1
    assert backpropagate(networks[0], points, labels)[0] == pytest.approx(np.log(2), abs=0.05)


@pytest.mark.parametrize("units", [1, 24])
def test_a_far_outlier_does_not_derail_training(units):
    points, labels = make_points("blobs", 2000, classes=10)
    points[0] = 1e5
    *_, network = train_network(points, labels, units)
    assert backpropagate(network, points, labels)[0] < 1.05 * np.log(10)


def test_a_layer_needs_a_unit():
    with pytest.raises(ValueError, match="units must be"):
        next(train_network([[0, 0], [1, 1]], [0, 1], units=0))
