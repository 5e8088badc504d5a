"""The two distances of the lecture, along the last axis."""

from collections.abc import Callable

import numpy as np


def l1_distance(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    difference = np.subtract(a, b, dtype=float)  # uint8 would wrap around
    return np.abs(difference).sum(axis=-1)


def l2_distance(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    difference = np.subtract(a, b, dtype=float)
    return np.sqrt(np.square(difference).sum(axis=-1))


Distance = Callable[[np.ndarray, np.ndarray], np.ndarray]
DISTANCES: dict[str, Distance] = {"l1": l1_distance, "l2": l2_distance}


def rounding_slack(queries: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """How far apart two distances from a query may be and still count as equal.

    0.1 + 0.2 is not 0.3 in floating point. Without this, rounding would pick the winner
    among equally distant points, pixel by pixel. queries: (..., D); distances: (..., N).
    """
    size = np.abs(queries, dtype=float).max(axis=-1, keepdims=True)
    return 16 * np.finfo(float).eps * (size + distances)


def nearest_first(queries: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """The order that sorts each row of distances; among equal ones the earlier column comes first."""
    order = np.argsort(distances, axis=-1)
    ascending = np.sort(distances, axis=-1)
    steps_up = np.diff(ascending, axis=-1) > rounding_slack(queries, ascending[..., 1:])
    if steps_up.all():
        return order
    count = distances.shape[-1]
    keys = order.astype(np.int64)  # in a browser, integers have 32 bits by default
    keys[..., 1:] += count * steps_up.cumsum(axis=-1, dtype=np.int64)  # sorts by rank and then by column
    return (np.sort(keys, axis=-1) % count).astype(order.dtype)
