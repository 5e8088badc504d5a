"""The tricks of the earlier lessons, and the job that tries them on many images."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.alterations import recolor, shift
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
from ui.lessons.beyond_pixels.pieces import convnet
from ui.lessons.class_templates.color_tint import CARS, fooled_cars
from ui.lessons.where_knn_fails.backgrounds import BACKDROPS
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.widgets.image_choice import class_called
from ui.widgets.image_sets import linear_on

TRIED = 500  # test images for each trick
OPENINGS_TRIED = 8

Predictor = Callable[[np.ndarray], np.ndarray]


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
    "green": Trick("Green", "Painted green", "green paint", recolor, (1,), cars_only=True),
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


def classifiers(images: ImageSet, features: np.ndarray | None) -> list[Predictor]:
    """k-NN and the linear classifier on pixels, then the network."""
    return [_voter(images, None), linear_on(images).predict, network_on(images, features)]


def network_on(images: ImageSet, features: np.ndarray | None) -> Predictor:
    """Its classes are those of CIFAR-10, so on another set k-NN reads that set's `features` in its place."""
    if features is None:
        return convnet().predict
    elect = _voter(images, features)
    return lambda pixels: elect(describe(LEARNED, pixels))


def network_in_python(images: ImageSet) -> Lines:
    """Lines that put network_on() in `network`, once the training set is in X and y."""
    if images.origin == CIFAR:
        return "network = sources.shipped_convnet().predict"
    count = searched_count(images)
    return [
        "features = sources.shipped_convnet().features",
        f"on_features = engine.KNearestNeighbors({min(NEIGHBORS, count)})",
        f"on_features.train(features(X[:{count}]).astype(np.float16), y[:{count}])",
        "network = lambda images: on_features.predict(features(images).astype(np.float16))",
    ]


def _voter(images: ImageSet, features: np.ndarray | None) -> Predictor:
    count = searched_count(images)
    knn = knn_among(images, count, features)
    return lambda queries: knn.vote(knn.neighbors(queries, min(NEIGHBORS, count))[0])


def opening_images(images: ImageSet) -> Steps[dict[str, int]]:
    """For each trick, a test image on which it changes the answers on pixels. The network has no say."""
    knn, openings = _voter(images, None), dict[str, int]()
    for name, trick in TRICKS.items():
        numbers = fooled_cars(images, linear_on(images), trick.alter)[:OPENINGS_TRIED]
        plain = images.test_images[numbers]
        before, after = knn(plain), knn(np.array([trick.alter(image) for image in plain]))
        merit = (before != after) * (1 + (before == images.test_labels[numbers]))
        openings = openings | {name: numbers[int(merit.argmax())]}
        yield len(openings) / len(TRICKS), openings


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
