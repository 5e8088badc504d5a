"""Nearest neighbors as on the lecture's slides. The code in fast/ is tested against these answers.

It differs in one way: it takes distances that only rounding tells apart, as 0.1 + 0.2 and 0.3, for equal.
"""

from collections.abc import Callable
from typing import Self

import numpy as np


class NearestNeighbor:
    def train(self, X: np.ndarray, y: np.ndarray) -> Self:
        """Only remember the examples X (N, D) and their labels y (N,)."""
        self.X = np.asarray(X)
        self.y = np.asarray(y)
        return self

    def predict(self, Q: np.ndarray) -> np.ndarray:
        labels = []
        for query in np.asarray(Q, dtype=float):  # in uint8, 3 - 5 would be 254
            distances = []
            for example in self.X:
                differences = np.abs(example - query)
                distances.append(differences.sum())  # L1
            nearest = np.argmin(distances)
            labels.append(self.y[nearest])
        return np.array(labels)


def plain_neighbors(train: np.ndarray, query: np.ndarray, k: int, distance: Callable) -> tuple:
    distances = distance(train, query)  # one number for each training example
    nearest = np.argsort(distances, kind="stable")[:k]  # among equals, the earlier row comes first
    return nearest, distances[nearest]


def plain_knn(X: np.ndarray, y: np.ndarray, query: np.ndarray, k: int, metric: str, ties: str) -> int | str:
    gaps = np.abs(X - query.astype(float))
    distances = gaps.sum(axis=1) if metric == "l1" else np.sqrt((gaps**2).sum(axis=1))
    voters = y[np.argsort(distances, kind="stable")[:k]].tolist()  # the labels of the k nearest
    # The most common label wins. Among tied ones, max keeps the first: the nearest, or the lowest.
    return max(voters if ties == "nearest" else sorted(voters), key=voters.count)


def plain_regions(X: np.ndarray, y: np.ndarray, pixels: np.ndarray, k: int, metric: str) -> np.ndarray:
    """pixels is (height, width, 2) positions. Each gets its class, or -1 where the vote is tied."""
    picture = np.empty(pixels.shape[:2], dtype=int)
    for row, column in np.ndindex(picture.shape):
        gaps = np.abs(X - pixels[row, column])
        distances = gaps.sum(axis=1) if metric == "l1" else np.sqrt((gaps**2).sum(axis=1))
        votes = np.bincount(y[np.argsort(distances, kind="stable")[:k]])
        picture[row, column] = votes.argmax() if np.sum(votes == votes.max()) == 1 else -1
    return picture
