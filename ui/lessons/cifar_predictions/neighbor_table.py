"""The neighbors of test images, searched once and shared by every k, view and visitor."""

import threading
import time
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from sources import ImageSet
from ui.runtime.jobs import Steps
from ui.widgets.image_sets import knn_on

MAX_K = 20
ALL_CLASSES = -1
NOT_SEARCHED = -1
STEP_SECONDS = 0.2
FIRST_BATCH, LARGEST_BATCH = 16, 256


class NeighborTable(NamedTuple):
    """A row for each test image."""

    numbers: np.ndarray
    classes: np.ndarray  # of its neighbors, nearest first, and enough for any k


# The classes that jobs have found. A set has few metrics and training sizes, and each pair takes 200 kB.
_found: WeakKeyDictionary[ImageSet, dict[tuple[str, int], np.ndarray]] = WeakKeyDictionary()
_searching = threading.Lock()  # two jobs may want the same images


def numbers_of_class(images: ImageSet, label: int) -> np.ndarray:
    return np.flatnonzero((images.test_labels == label) | (label == ALL_CLASSES))


def search_test_images(
    images: ImageSet, metric: str, train_size: int, count: int, label: int
) -> Steps[NeighborTable]:
    """The first `count` test images of a class, as far as they are searched. Batches keep each step short."""
    knn = knn_on(images, metric).first(train_size)
    depth, total = min(MAX_K, train_size), len(images.test_labels)
    empty = np.full((total, depth), NOT_SEARCHED, np.int8)
    classes = _found.setdefault(images, {}).setdefault((metric, train_size), empty)
    wanted, size, fraction = numbers_of_class(images, label)[:count], FIRST_BATCH, 0.0
    while fraction < 1:
        with _searching:
            if len(batch := wanted[classes[wanted, 0] == NOT_SEARCHED][:size]):
                start = time.perf_counter()
                classes[batch] = images.train_labels[knn.neighbors(images.test_images[batch], depth)[0]]
                each = max(time.perf_counter() - start, 1e-6) / len(batch)
                size = int(np.clip(STEP_SECONDS / each, FIRST_BATCH, LARGEST_BATCH))
            ready = wanted[np.logical_and.accumulate(classes[wanted, 0] != NOT_SEARCHED)]
        fraction = len(ready) / len(wanted)
        yield fraction, NeighborTable(ready, classes[ready])
