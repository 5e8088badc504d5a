"""What plain k-NN and a linear classifier cost to train, to ask and to keep, measured on this machine."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from .linear import LinearClassifier
from .plain import NearestNeighbor

T = TypeVar("T")

EPOCHS = 1  # the same for every size, so that the work follows the size alone
MIN_TIMED_SECONDS = 0.004


Classifier = NearestNeighbor | LinearClassifier
CLASSIFIERS: dict[str, Callable[[], Classifier]] = {
    "plain": NearestNeighbor,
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
    """Quick work is timed many runs at once: a browser's clock cannot tell one run from none."""
    runs = 1
    while True:
        start = time.perf_counter()
        for _ in range(runs):
            result = work()
        if (seconds := time.perf_counter() - start) >= MIN_TIMED_SECONDS:
            return seconds / runs, result
        runs *= 4
