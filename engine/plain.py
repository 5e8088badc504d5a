"""Nearest neighbors as the lecture states it. Every faster search must give these answers."""

import numpy as np

from .distances import Distance, nearest_first


def plain_neighbors(
    train: np.ndarray, query: np.ndarray, k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    distances = distance(train, query)  # one number for each training example
    nearest = nearest_first(query, distances)[:k]
    return nearest, distances[nearest]
