"""Search without an index, for points in a plane. Rows are ruled out in bulk, and the rest measured."""

import numpy as np

from ...distances import Distance, nearest_first, rounding_slack
from ..batches import slices

SMALL_GROUP = 16
FEW_PAIRS = 60_000  # measuring so many is quicker than halving again
MAX_WIDTH_FOR_COLUMN_ORDER = 7
UNDERFLOW = 1e-161  # a smaller difference can vanish when it is squared


def scan_by_groups(
    queries: np.ndarray, rows: np.ndarray, k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    """Halve the queries into ever closer groups, each of which keeps only the rows within its radius."""
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    waiting = [(np.arange(len(queries)), np.arange(len(rows)))]
    while waiting:
        group, chosen = waiting.pop()
        members = queries[group]
        if len(group) <= SMALL_GROUP or len(group) * (len(chosen) - 2 * k) <= FEW_PAIRS:
            indices[group], distances[group] = _nearest_among(members, rows, chosen, k, distance)
            continue
        low, high = _corners(members)
        for half in np.array_split(group[members[:, np.argmax(high - low)].argsort()], 2):
            waiting.append((half, _rows_in_range(queries[half], rows, chosen, k, distance)))
    return indices, distances


def _nearest_among(
    queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    found = [
        nearest_columns(queries[batch], _table(queries[batch], rows, chosen, distance), k)
        for batch in slices(len(queries), len(chosen))
    ]
    columns, distances = map(np.concatenate, zip(*found, strict=True))
    return chosen[columns], distances


def nearest_columns(queries: np.ndarray, table: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each query's k nearest are in its row of distances, and those distances."""
    columns = _candidate_columns(queries, table, k)
    starts = np.arange(len(queries))[:, None]
    order = nearest_first(queries, table.take(columns + starts * table.shape[1]))[:, :k]
    columns = columns.take(order + starts * columns.shape[1])
    return columns, table.take(columns + starts * table.shape[1])


def _candidate_columns(queries: np.ndarray, table: np.ndarray, k: int) -> np.ndarray:
    """The columns that can be among each query's k nearest, ascending. Farther ones fill up short lists."""
    near = table <= widened_for_ties(queries, kth(table, k), table.shape[1])
    if np.count_nonzero(near) == k * len(table):
        return np.flatnonzero(near).reshape(-1, k) - np.arange(0, table.size, table.shape[1])[:, None]
    return np.argsort(~near, axis=1, kind="stable")[:, : near.sum(axis=1).max()]


def _table(queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, distance: Distance) -> np.ndarray:
    # numpy is quick along the axis that is contiguous, so narrow rows are stored column by column.
    layout = np.asfortranarray if rows.shape[1] <= MAX_WIDTH_FOR_COLUMN_ORDER else np.ascontiguousarray
    table = np.empty((len(queries), len(chosen)))
    for piece in slices(len(chosen), rows.shape[1]):
        block = layout(rows[chosen[piece]], float)
        for batch in slices(len(queries), block.size):
            table[batch, piece] = distance(block, layout(queries[batch], float)[:, None])
    return table


def _rows_in_range(
    queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, k: int, distance: Distance
) -> np.ndarray:
    """With k rows within d of the center, a query r from it has its k nearest within d + 2r of the center."""
    center = np.add(*_corners(queries)) / 2
    (from_center,) = _table(center, rows, chosen, distance)
    radius = kth(from_center, k) + 2 * distance(queries, center).max()
    return chosen[from_center <= widened_for_ties(queries, radius, len(rows)).max()]


def _corners(queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    columns = np.asfortranarray(queries, float)
    return columns.min(axis=0, keepdims=True), columns.max(axis=0, keepdims=True)


def kth(distances: np.ndarray, k: int) -> np.ndarray:
    return np.partition(distances, k - 1)[..., k - 1 : k]


def widened_for_ties(queries: np.ndarray, radius: np.ndarray, count: int) -> np.ndarray:
    """The radius, widened by the longest chain of distances that each count as equal to the one before."""
    return radius + (count + queries.shape[1]) * (rounding_slack(queries, radius) + UNDERFLOW)
