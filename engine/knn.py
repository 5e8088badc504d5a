"""The k-nearest-neighbor classifier."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .distances import DISTANCES
from .plain import plain_neighbors
from .voting import vote


class KNearestNeighbors:
    def __init__(self, k: int = 1, metric: str = "l2", ties: str = "nearest") -> None:
        self.k, self.metric, self.ties = k, metric, ties

    def train(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = np.asarray(X)
        self._rows = X.reshape(len(X), -1)
        self.classes, self._class_of_row = np.unique(y, return_inverse=True)
        return self

    def neighbors(self, Q: ArrayLike, k: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        found = [
            plain_neighbors(self._rows, query.ravel(), k or self.k, DISTANCES[self.metric])
            for query in np.asarray(Q)
        ]
        return np.array([rows for rows, _ in found]), np.array([distances for _, distances in found])

    def predict(self, Q: ArrayLike) -> np.ndarray:
        indices, _ = self.neighbors(Q)
        return self.vote(indices)

    def vote(self, indices: np.ndarray) -> np.ndarray:
        return self.classes[vote(self._class_of_row[indices], len(self.classes), self.ties)]
