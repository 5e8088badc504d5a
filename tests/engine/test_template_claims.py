"""What the Class Templates lesson says about templates."""

import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid

from engine import LinearClassifier, LinearModel
from engine.alterations import grayscale, recolor
from engine.class_means import class_means, nearest_mean_model
from engine.color_reliance import brightness, color_mistakes
from sources import facing_images, shipped_weights
from sources.generated import CLASS_NAMES


@pytest.fixture(scope="module")
def shipped():
    return LinearModel.from_arrays(shipped_weights().arrays)


def test_the_nearest_mean_model_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    X, y, Q = (
        rng.integers(0, 256, (90, 12), np.uint8),
        rng.choice([2, 5, 7], 90),
        rng.uniform(0, 255, (200, 12)),
    )
    peer, means = NearestCentroid().fit(X.astype(float), y), class_means(X, y)
    assert means == pytest.approx(peer.centroids_)
    assert np.array_equal(nearest_mean_model(means, np.unique(y)).predict(Q), peer.predict(Q))


def test_learned_templates_beat_the_class_means(cifar, shipped):
    by_means = nearest_mean_model(class_means(cifar.train_images, cifar.train_labels), np.arange(10))
    test = cifar.test_images, cifar.test_labels
    assert shipped.accuracy(*test) > by_means.accuracy(*test) + 0.1


def test_facing_both_ways_overlays_the_two_one_sided_templates():
    horse = CLASS_NAMES.index("horse")
    left, right, both = (
        LinearClassifier().train(data.train_images, data.train_labels).model.weights[horse]
        for data in (facing_images(facing, 1500) for facing in ("left", "right", "both"))
    )
    with_overlay, *with_one_side = np.corrcoef([both, left + right, left, right])[0, 1:]
    assert with_overlay > max(0.85, *with_one_side)


def test_green_paint_turns_cifar_cars_into_frogs(cifar, shipped):
    cars, frog = cifar.test_images[cifar.test_labels == 1], cifar.class_names.index("frog")
    painted = recolor(cars, 1)
    assert np.mean(shipped.scores(painted)[:, frog] > shipped.scores(cars)[:, frog]) > 0.9
    assert np.mean(shipped.predict(cars) == frog) < 0.1
    assert np.bincount(shipped.predict(painted)).argmax() == frog


def test_cifar_templates_lean_on_color(cifar, shipped):
    images, labels = cifar.test_images[:2000], cifar.test_labels[:2000]
    assert shipped.accuracy(grayscale(images), labels) < shipped.accuracy(images, labels) - 0.1
    found = color_mistakes(shipped, images, labels)
    assert sum(len(confusion.by_color) for confusion in found.confusions) > 2 * found.by_luck


def test_color_explains_a_mistake_of_hue_and_not_one_of_shape():
    # Two pixels. Class 1 likes red anywhere; class 2 likes a left pixel brighter than the right.
    weights = [[0, 0, 0, 0, 0, 0], [1, -1, 0, 1, -1, 0], [1, 1, 1, -1, -1, -1]]
    model = LinearModel(np.array(weights), np.array([1, 0, 0]), np.zeros((1, 2, 3)), np.arange(3))
    gray, red, edge = [[9, 9, 9]] * 2, [[200, 0, 0]] * 2, [[200] * 3, [0] * 3]
    found = color_mistakes(model, np.array([gray, edge, red], np.uint8)[:, None], np.zeros(3, int))
    assert [(each.answer, each.count, each.by_color.tolist()) for each in found.confusions] == [
        (1, 1, [2]),
        (2, 1, []),
    ]
    assert found.by_luck == 0.5


def test_brightness_is_one_channel_of_bt_601_in_every_batch():
    red_green_blue = np.tile(255 * np.eye(3, dtype=np.uint8), (1001, 1, 1, 1))
    assert brightness(red_green_blue).tolist() == [[[[76], [150], [29]]]] * 1001
