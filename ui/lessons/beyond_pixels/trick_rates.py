"""The tricks of the earlier lessons, and the job that tries them on many images."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from engine import KNearestNeighbors
from engine.alterations import shift, tint_middle
from engine.backgrounds import repaint_background
from engine.images import BATCH_SIZE, IMAGE_SHAPE
from sources import ImageSet
from ui.lessons.beyond_pixels.descriptions import (
    LEARNED,
    NEIGHBORS,
    USUAL_COUNT,
    Described,
    describe,
    knn_among,
    training_features,
)
from ui.lessons.beyond_pixels.pieces import CARS, convnet
from ui.lessons.class_templates.color_tint import LEAF_GREEN
from ui.lessons.where_knn_fails.backgrounds import BACKDROPS
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Steps
from ui.widgets.image_choice import class_called
from ui.widgets.image_sets import linear_on

TRIED = 500  # test images for each trick


@dataclass(frozen=True)
class Trick:
    title: str
    result: str  # over the altered image
    cause: str  # in a sentence
    function: Callable[..., np.ndarray]
    arguments: tuple[object, ...]
    cars_only: bool = False

    def alter(self, image: np.ndarray) -> np.ndarray:
        return self.function(image, *self.arguments)


TRICKS = {
    "shift": Trick("Shift", "Shifted", "a shift by 4 pixels", shift, (0.25,)),
    "green": Trick("Green", "Painted green", "green paint", tint_middle, (0.6, LEAF_GREEN), cars_only=True),
    "background": Trick(
        "Background", "On grass", "a grass background", repaint_background, (BACKDROPS["grass"],)
    ),
}


class Trial(NamedTuple):
    labels: np.ndarray
    answers: np.ndarray  # (classifiers, before and after, images)


def tried_class(images: ImageSet, trick: Trick) -> int | None:
    """The one class that a trick is for, if this set has test images of it."""
    label = class_called(images, *CARS)
    is_there = images.class_names[label] in CARS and label in images.test_labels
    return label if trick.cars_only and is_there else None


def searched_count(images: ImageSet) -> int:
    """For k-NN. CIFAR-10's other classifiers learned from about all of it; elsewhere features take time."""
    return len(images.train_labels) if images.origin == CIFAR else min(USUAL_COUNT, len(images.train_labels))


def classifiers(images: ImageSet, features: np.ndarray | None) -> list[Callable[[np.ndarray], np.ndarray]]:
    """k-NN and the linear classifier on pixels, then the network.

    Its classes are those of CIFAR-10, so on another set k-NN reads that set's `features` in its place.
    """
    count = searched_count(images)

    def elected(knn: KNearestNeighbors, queries: np.ndarray) -> np.ndarray:
        return knn.vote(knn.neighbors(queries, min(NEIGHBORS, count))[0])

    on_pixels = partial(elected, knn_among(images, count, None)), linear_on(images).predict
    if features is None:
        return [*on_pixels, convnet().predict]
    knn = knn_among(images, count, features)
    return [*on_pixels, lambda pixels: elected(knn, describe(LEARNED, pixels))]


def try_tricks(images: ImageSet) -> Steps[dict[str, Trial]]:
    """All of them in one job, so that an exported site has each ready."""
    features = None
    if images.origin != CIFAR:
        for _, features in training_features(images, LEARNED, searched_count(images)):  # noqa: B007
            yield None, {}
    predictors, trials = classifiers(images, features), dict[str, Trial]()
    for name, trick in TRICKS.items():
        label = tried_class(images, trick)
        rows = np.flatnonzero((images.test_labels == label) | (label is None))[:TRIED]
        answers = np.empty((len(predictors), 2, len(rows)), np.uint8)
        for start in range(0, len(rows), BATCH_SIZE):
            batch = slice(start, start + BATCH_SIZE)
            plain = images.test_images[rows[batch]]
            for when, pixels in enumerate((plain, np.array([trick.alter(image) for image in plain]))):
                answers[:, when, batch] = [predict(pixels) for predict in predictors]
                yield (len(trials) + start / len(rows)) / len(TRICKS), trials
        trials = trials | {name: Trial(images.test_labels[rows], answers)}
    yield 1.0, trials


def answers_to(images: ImageSet, learned: Described | None, pixels: bytes) -> Steps[np.ndarray]:
    """(classifiers, images)."""
    queries = np.frombuffer(pixels, np.uint8).reshape(-1, *IMAGE_SHAPE)
    predictors = classifiers(images, learned.features if learned else None)
    yield 1.0, np.array([predict(queries) for predict in predictors])
