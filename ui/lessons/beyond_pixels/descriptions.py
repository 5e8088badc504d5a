"""Four ways to describe an image, and the jobs that run k-NN on each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from engine import KNearestNeighbors, color_features, edge_features
from engine.feature_pictures import color_picture, edge_picture, grid_picture
from engine.images import BATCH_SIZE, IMAGE_SHAPE
from sources import ImageSet
from ui.lessons.beyond_pixels.pieces import convnet
from ui.runtime.jobs import Steps
from ui.widgets.image_sets import knn_on

PIXELS, LEARNED = "pixels", "learned"
NEIGHBORS = 10
USUAL_COUNT = 5000  # training images, described in a few seconds
QUERIES_PER_STEP = 2 * BATCH_SIZE


@dataclass(frozen=True)
class Description:
    title: str
    compute: Callable[[np.ndarray], np.ndarray]
    draw: Callable[[np.ndarray], np.ndarray]
    code: str  # `compute`, in a program


DESCRIPTIONS = {
    PIXELS: Description("Pixels", np.asarray, np.asarray, "np.asarray"),
    "colors": Description("Colors", color_features, color_picture, "engine.color_features"),
    "edges": Description("Edges", edge_features, edge_picture, "engine.edge_features"),
    LEARNED: Description(
        "Learned",
        lambda images: convnet().features(images),
        partial(grid_picture, columns=14),
        "sources.shipped_convnet().features",
    ),
}


@dataclass(frozen=True, eq=False)
class Described:
    """The first training images under one description, and how well k-NN does on them."""

    name: str
    count: int
    features: np.ndarray | None  # None for pixels, which the set holds already
    accuracies: np.ndarray  # for k = 1, 2 and so on


@dataclass
class _Table:
    """A row for each training image, filled from the top as far as anyone has asked."""

    rows: np.ndarray
    filled: int = 0


_tables: WeakKeyDictionary[ImageSet, dict[str, _Table]] = WeakKeyDictionary()  # they go with their set


def describe(name: str, pixels: np.ndarray) -> np.ndarray:
    """Features are kept in 16 bits, which halves their memory and a site's download."""
    features = DESCRIPTIONS[name].compute(pixels)
    return features if name == PIXELS else features.astype(np.float16)


def tested_with(images: ImageSet, count: int) -> int:
    """How many test images go with so many training images: the same share of their split."""
    return -(-len(images.test_labels) * count // len(images.train_labels))


def training_features(images: ImageSet, name: str, count: int) -> Steps[np.ndarray | None]:
    """No image is described twice, whichever job asks."""
    shape = len(images.train_labels), describe(name, images.train_images[:1]).size
    table = _tables.setdefault(images, {}).setdefault(name, _Table(np.empty(shape, np.float16)))
    while (start := table.filled) < count:
        batch = slice(start, start + BATCH_SIZE)
        table.rows[batch] = describe(name, images.train_images[batch])
        table.filled = max(table.filled, batch.stop)
        yield start / count, None
    yield 1.0, table.rows[:count]


def knn_among(images: ImageSet, count: int, features: np.ndarray | None) -> KNearestNeighbors:
    """On the features of the first training images, or else on their pixels."""
    if features is None:
        return knn_on(images, "l2").first(count)
    return KNearestNeighbors().train(features.astype(np.float32), images.train_labels[:count])


def describe_and_score(images: ImageSet, name: str, count: int) -> Steps[Described | None]:
    tested, features = tested_with(images, count), None
    if name != PIXELS:
        for fraction, features in training_features(images, name, count):  # noqa: B007  (the last is kept)
            yield (fraction or 0) * count / (count + tested), None
    knn, right = knn_among(images, count, features), np.zeros(min(NEIGHBORS, count))
    for start in range(0, tested, QUERIES_PER_STEP):
        batch = slice(start, min(start + QUERIES_PER_STEP, tested))
        rows, _ = knn.neighbors(describe(name, images.test_images[batch]), len(right))
        right += [np.sum(knn.vote(rows[:, : k + 1]) == images.test_labels[batch]) for k in range(len(right))]
        yield (count + batch.stop) / (count + tested), None
    yield 1.0, Described(name, count, features, right / tested)


def nearest_to(images: ImageSet, described: Described, pixels: bytes) -> Steps[np.ndarray]:
    """The rows of the training images, nearest first."""
    query = describe(described.name, np.frombuffer(pixels, np.uint8).reshape(1, *IMAGE_SHAPE))
    knn = knn_among(images, described.count, described.features)
    (rows,), _ = knn.neighbors(query, len(described.accuracies))
    yield 1.0, rows
