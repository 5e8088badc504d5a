"""What the lesson The Problem says about pixels and rules."""

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, pairwise_distances

from engine import LinearClassifier
from engine.alterations import turn
from engine.hand_rules import COLORS, accuracy_by_threshold, balanced_rows, percent_of_color
from engine.variation import distance_table, most_unlike, plainest_background

CAT, SHIP = 3, 8


def test_the_smallest_turn_of_the_camera_changes_most_numbers(cifar):
    images = cifar.test_images[:200]
    assert np.mean(turn(images, 0.05) != images) > 0.6


def test_the_plainest_background_is_judged_by_the_rim_alone():
    images = np.random.default_rng(0).integers(0, 256, (3, 32, 32, 3), np.uint8)
    images[0, 1:-1, 1:-1] = images[1, [0, -1]] = images[1, :, [0, -1]] = 99
    assert plainest_background(images) == 1


def test_the_distance_table_agrees_with_scikit_learn():
    images = np.random.default_rng(0).integers(0, 256, (20, 48), np.uint8)
    expected = pairwise_distances(images.astype(float), metric="minkowski")
    assert distance_table(images, images) == pytest.approx(expected)


def test_the_most_unlike_are_the_farthest_pair_then_the_loneliest_and_never_repeat():
    shades = np.array([[10], [0], [255], [120], [0]], np.uint8)
    assert most_unlike(distance_table(shades, shades), 9) == [1, 2, 3, 0, 4]


def test_cats_are_as_far_from_each_other_as_from_other_classes(cifar):
    images, is_cat = cifar.train_images[:2000], cifar.train_labels[:2000] == CAT
    distances = distance_table(images[is_cat], images)
    assert distances[:, is_cat].mean() == pytest.approx(distances[:, ~is_cat].mean(), rel=0.05)


@pytest.mark.parametrize(
    ("color", "pixel"),
    list(
        zip(
            COLORS,
            [(60, 120, 250), (60, 200, 60), (250, 60, 60), (140, 90, 40), (255,) * 3, (9,) * 3],
            strict=True,
        )
    ),
)
def test_each_color_is_counted_in_its_region_and_as_no_other(color, pixel):
    image = np.full((1, 32, 32, 3), 128, np.uint8)
    image[:, :8] = pixel
    counted = [percent_of_color(image, color, region)[0] for region in ("whole", "top", "middle", "bottom")]
    assert counted == [25, 50, 0, 0]
    assert [other for other in COLORS if percent_of_color(image, other, "whole")[0]] == [color]


def test_mostly_blue_beats_guessing_and_learning_beats_its_best_threshold(cifar):
    train, test = balanced_rows(cifar.train_labels, SHIP, 4000), balanced_rows(cifar.test_labels, SHIP, 2000)
    images, truth = cifar.test_images[test], cifar.test_labels[test] == SHIP
    blue = percent_of_color(images, "blue", "whole")
    by_hand = accuracy_by_threshold(blue, truth)
    learned = LinearClassifier().train(cifar.train_images[train], cifar.train_labels[train] == SHIP)
    assert truth.mean() == 0.5
    assert by_hand[50] == accuracy_score(truth, blue > 50)
    assert 0.55 < by_hand[50] < by_hand.max() < learned.model.accuracy(images, truth) - 0.05
