"""The scenes on linear classifiers and networks."""

import re

import numpy as np

import harness.visitor
from harness.visitor import SCHEDULER
from tests.ui.lecture_claims.reading import numbers, percents
from ui.lessons.beyond_pixels.layer_by_layer import SEARCHED, find_favorites
from ui.widgets.image_sets import shipped_model


def arrows_point_at_their_classes(shown):
    points, at = shown.board.points, {handle.name: handle.at for handle in shown.board.handles}
    arrows = np.array([at[f"arrow{label}"] - at[f"line{label}"] for label in points.classes])
    ways = np.array(
        [points.xy[points.labels == label].mean(0) - points.xy.mean(0) for label in points.classes]
    )
    return np.all(np.sum(arrows * ways, 1) > 0.9 * np.hypot(*arrows.T) * np.hypot(*ways.T))


def the_ship_has_the_bluest_ground():
    rim = shipped_model().weights.reshape(-1, 32, 32, 3)[:, 24:].mean(axis=(1, 2))
    return np.argmax(rim[:, 2] - rim[:, 0]) == 8


def deeper_units_keep_to_one_class(shown):
    """Of the images that excite a unit most, the share that has their commonest label."""
    library, on_cifar = harness.visitor.LIBRARY, shown.shown.values["images"] == "cifar"
    ((_, images),) = library.load_cifar(library.find_cifar()) if on_cifar else library.load_generated()
    shares = []
    for layer in range(4):
        rows = SCHEDULER.job(find_favorites, (images, layer, SEARCHED), keep=False).value.rows
        shares.append(np.mean([np.bincount(labels).max() for labels in images.train_labels[rows].T]))
    return shares[-1] == max(shares) > shares[0]


HOLDS = {
    "Wx + b": lambda _, after: "the answer is dog, but the true class is cat" in after.says,
    "Gradient descent": lambda before, after: (
        arrows_point_at_their_classes(after) and not arrows_point_at_their_classes(before)
    ),
    "Templates": lambda *_: the_ship_has_the_bluest_ground(),
    "Two heads": lambda _, after: "two heads" in after.says and numbers(after.says)[-1] > 0.9,
    "A green car": lambda _, after: re.search("flips from (automobile|car) to frog", after.says),
    "What a line cannot do": lambda before, after: (
        percents(before.says)[0] < 70 and percents(after.says)[0] > 95
    ),
    "Many templates": lambda before, after: (
        percents(after.says)[1] > percents(before.says)[0] + 5
        and len(re.findall("votes for (automobile|car)", after.shown.figure)) > 3
    ),
    "Better features": lambda before, after: (
        percents(before.says)[2] > percents(before.says)[0] < percents(after.says)[3] - 25
    ),
    "Layer by layer": lambda _, after: deeper_units_keep_to_one_class(after),
}

SOLVES = {}
