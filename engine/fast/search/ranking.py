"""Finding the k nearest rows when distances are whole numbers, without sorting or measuring them all.

A key is distance * count + row. It is one integer that sorts by distance first and by row second.
"""

from collections.abc import Callable

import numpy as np


def as_keys(distances: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    keys = np.multiply(distances, count, dtype=np.int64, order="C")
    keys += rows
    return keys


def smallest(k: int, *keys: np.ndarray) -> np.ndarray:
    """The k smallest keys of all those given, along the last axis, in no order."""
    joined = np.concatenate(keys, axis=-1)
    if joined.shape[-1] > k:
        joined.partition(k - 1)
    return joined[..., :k].copy()


def shortlist(
    lower_bounds: np.ndarray, measure: Callable[[np.ndarray], np.ndarray], k: int, tries: int
) -> tuple[np.ndarray, int, np.ndarray]:
    """Measure the most promising rows. The k-th nearest of those sets a limit that few others can meet.

    Returns the keys of the rows tried, the limit, and the other rows whose bound is within the limit.
    """
    count = len(lower_bounds)
    # At least `tries` rows lie below this cut. Minima of groups are quicker to rank than every row.
    group = max(1, count // (16 * tries))
    minima = lower_bounds[: count - count % group].reshape(group, -1).min(axis=0)
    cut = np.partition(minima, tries - 1)[tries - 1]
    tried = np.flatnonzero(lower_bounds <= cut)[: 2 * tries]
    distances = measure(tried)
    limit = int(np.partition(distances, k - 1)[k - 1])
    possible = lower_bounds <= limit
    possible[tried] = False
    return as_keys(distances, tried, count), limit, np.flatnonzero(possible)
