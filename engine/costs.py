"""What three classifiers cost to train, to ask and to keep, measured on this machine."""

import time
from collections.abc import Callable
from typing import NamedTuple, Self, TypeVar

import numpy as np

from .distances import l1_distance
from .knn import KNearestNeighbors
from .linear import LinearClassifier
from .plain import plain_neighbors

T = TypeVar("T")

ROWS_AT_ONCE = 32  # all at once would take a float copy of the training set
EPOCHS = 3  # the same for every size, so that the work follows the size alone
PATIENCE_SECONDS = 0.03


class PlainNearestNeighbor:
    """The lecture's algorithm: remember everything, and take each query's L1 distance to all of it."""

    def train(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.rows, self.labels = X.reshape(len(X), -1), y
        return self

    def predict(self, Q: np.ndarray) -> np.ndarray:
        return self.labels[[plain_neighbors(self.rows, query.ravel(), 1, _in_pieces)[0][0] for query in Q]]


Classifier = PlainNearestNeighbor | KNearestNeighbors | LinearClassifier
CLASSIFIERS: dict[str, Callable[[], Classifier]] = {
    "plain": PlainNearestNeighbor,
    "pruned": lambda: KNearestNeighbors(metric="l1"),
    "linear": lambda: LinearClassifier(epochs=EPOCHS),
}


class Cost(NamedTuple):
    training_seconds: float
    seconds_per_prediction: float
    stored_numbers: int


def measure(classifier: str, X: np.ndarray, y: np.ndarray, queries: np.ndarray) -> Cost:
    """Queries are asked one at a time, as they would come in use."""
    training, trained = _timed(lambda: CLASSIFIERS[classifier]().train(X, y))
    asking, _ = _timed(lambda: [trained.predict(query[None]) for query in queries])
    sizes = {id(array): array.size for array in _arrays_in(trained)}  # a shared array counts once
    return Cost(training, asking / len(queries), sum(sizes.values()))


def _arrays_in(thing: object) -> list[np.ndarray]:
    if isinstance(thing, np.ndarray):
        return [thing]
    return [array for part in getattr(thing, "__dict__", {}).values() for array in _arrays_in(part)]


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    """Quick work is repeated and its best time kept: whatever else runs can only add to it."""
    times: list[float] = []
    while sum(times) < PATIENCE_SECONDS and len(times) < 50:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def _in_pieces(rows: np.ndarray, query: np.ndarray) -> np.ndarray:
    starts = range(0, len(rows), ROWS_AT_ONCE)
    return np.concatenate([l1_distance(rows[start : start + ROWS_AT_ONCE], query) for start in starts])
