"""The neighbors of test images, searched once and shared by every k, view and visitor."""

import threading
import time
from weakref import WeakKeyDictionary

import numpy as np

from engine import KNearestNeighbors
from engine.voting import vote
from sources import ImageSet
from ui.runtime.jobs import Steps

MAX_K = 20
STEP_SECONDS = 0.2
FIRST_BATCH, LARGEST_BATCH = 16, 256

# A set has few metrics and training sizes, so this is bounded: 200 kB a table for CIFAR-10.
_tables: WeakKeyDictionary[ImageSet, dict[tuple[str, int], "NeighborTable"]] = WeakKeyDictionary()


class NeighborTable:
    def __init__(self, images: ImageSet, knn: KNearestNeighbors, train_size: int) -> None:
        self.depth = min(MAX_K, train_size)
        self.knn = knn.first(train_size)
        self.seconds_each = 0.0  # searching, averaged over the images searched so far
        self._queries, self._train_labels = images.test_images, images.train_labels
        self._class_count = len(images.class_names)
        self._classes = np.zeros((len(self._queries), self.depth), np.uint8)
        self._searched = np.zeros(len(self._queries), bool)
        self._seconds = 0.0
        self._lock = threading.Lock()

    def ready(self, numbers: np.ndarray) -> np.ndarray:
        """These test images, up to the first that has not been searched."""
        return numbers[np.logical_and.accumulate(self._searched[numbers])]

    def answers(self, numbers: np.ndarray, k: int, ties: str) -> np.ndarray:
        """The vote for test images that are ready."""
        return vote(self._classes[numbers, :k].astype(int), self._class_count, ties)

    def fill(self, numbers: tuple[int, ...] | range) -> Steps[None]:
        """Search those that are missing, in batches as large as keep each step short."""
        wanted, size = np.array(numbers), FIRST_BATCH
        while True:
            with self._lock:  # another job may want the same images
                batch = wanted[~self._searched[wanted]][:size]
                if not len(batch):
                    return
                seconds = self._search(batch)
            size = int(np.clip(len(batch) * STEP_SECONDS / seconds, FIRST_BATCH, LARGEST_BATCH))
            yield float(self._searched[wanted].mean()), None

    def _search(self, batch: np.ndarray) -> float:
        start = time.perf_counter()
        rows, _ = self.knn.neighbors(self._queries[batch], self.depth)
        seconds = time.perf_counter() - start
        self._seconds += seconds
        self.seconds_each = self._seconds / (self._searched.sum() + len(batch))
        self._classes[batch] = self._train_labels[rows]
        self._searched[batch] = True  # last, since pages read without the lock
        return seconds


def table_for(images: ImageSet, knn: KNearestNeighbors, train_size: int) -> NeighborTable:
    tables, key = _tables.setdefault(images, {}), (knn.metric, train_size)
    return tables.get(key) or tables.setdefault(key, NeighborTable(images, knn, train_size))
