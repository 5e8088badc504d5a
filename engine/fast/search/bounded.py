"""Search among rows of any numbers, given a quick lower bound on every distance.

The rows with the lowest bounds are measured first. The k-th nearest of them sets a limit, and only the few
rows whose bound is within it can be among the k nearest.
"""

from typing import Protocol

import numpy as np

from ...distances import Distance
from ..batches import CORES, on_all_cores, slices
from .scan import kth, nearest_columns, widened_for_ties

BOUNDS_AT_ONCE = 6_400_000
LARGEST_GROUP = 64
SAMPLE_ROWS = 100
SLIGHTLY_MORE = 1 + 1e-6  # covers the rounding of a limit, even to float32
FARTHER_THAN_ANY = 1e300


class Bounds(Protocol):
    uses_all_cores: bool
    dtype: np.dtype

    def fill(self, table: np.ndarray, queries: np.ndarray) -> None:
        """Write a bound for each query and each of the first rows, as many as the table has."""

    def limits(self, queries: np.ndarray, radii: np.ndarray) -> np.ndarray:
        """For each query, the highest bound that a row within its radius can have."""


def nearest_by_bounds(
    queries: np.ndarray, rows: np.ndarray, k: int, distance: Distance, bounds: Bounds
) -> tuple[np.ndarray, np.ndarray]:
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    count, tries = len(rows), min(k + k // 2 + 1, len(rows))

    def search(numbers: np.ndarray, table: np.ndarray) -> None:
        some = queries[numbers]
        bounds.fill(table, some)
        tried = measured(some, rows, _lowest(table, tries), distance)
        radii = widened_for_ties(some, kth(tried, k), count)[:, 0] * SLIGHTLY_MORE
        limits = bounds.limits(some, radii).astype(table.dtype)
        within = [np.flatnonzero(row <= limit) for row, limit in zip(table, limits, strict=True)]
        for part in slices(len(some), max(map(len, within))):
            at = numbers[part]
            indices[at], distances[at] = _nearest(some[part], rows, within[part], k, distance)

    def search_share(share: int) -> None:
        numbers = np.arange(share, len(queries), shares)
        batches = slices(len(numbers), max(rows.shape), BOUNDS_AT_ONCE // shares)
        table = np.empty((batches[0].stop, count), bounds.dtype)
        for batch in batches:
            search(numbers[batch], table[: batch.stop - batch.start])

    shares = 1 if bounds.uses_all_cores else min(CORES, len(queries))
    on_all_cores(search_share, np.arange(shares))
    return indices, distances


def _lowest(table: np.ndarray, tries: int) -> np.ndarray:
    """Columns with about the lowest values. Minima of groups are quicker to rank than every column."""
    size = min(max(table.shape[1] // (16 * tries), 1), LARGEST_GROUP)
    groups = table.shape[1] // size
    grouped = table[:, : size * groups].reshape(len(table), size, groups)
    best = grouped.min(axis=1).argpartition(tries - 1)[:, :tries]
    return best + groups * grouped[np.arange(len(table))[:, None], :, best].argmin(axis=2)


def _nearest(
    queries: np.ndarray, rows: np.ndarray, chosen: list[np.ndarray], k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    """Each query has chosen rows of its own, k at least."""
    counts = np.array([len(own) for own in chosen])
    query, row = np.repeat(np.arange(len(queries)), counts), np.concatenate(chosen)
    table = np.full((len(queries), counts.max()), FARTHER_THAN_ANY)
    used = np.arange(counts.max()) < counts[:, None]
    table[used] = np.concatenate(
        [distance(rows[row[piece]], queries[query[piece]]) for piece in slices(len(row), rows.shape[1])]
    )
    columns, distances = nearest_columns(queries, table, k)
    return row[columns + (counts.cumsum() - counts)[:, None]], distances


def measured(queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, distance: Distance) -> np.ndarray:
    """The distances from each query to the rows that it has in `chosen`."""
    table = np.empty(chosen.shape)
    for piece in slices(chosen.shape[1], rows.shape[1]):
        for batch in slices(len(queries), (piece.stop - piece.start) * rows.shape[1]):
            table[batch, piece] = distance(rows[chosen[batch, piece]], queries[batch, None])
    return table


def sample_of(rows: np.ndarray, size: int = SAMPLE_ROWS) -> np.ndarray:
    return rows[:: len(rows) // size + 1].astype(float)
