"""Search among rows of any real numbers. Rows are ruled out in bulk, and the rest are measured in full."""

import numpy as np

from ...distances import Distance, l2_distance, nearest_first, rounding_slack
from ..batches import BLOCK_VALUES, slices

SMALL_GROUP = 16
FEW_PAIRS = 60_000  # measuring so many is quicker than halving again
MAX_WIDTH_FOR_COLUMN_ORDER = 7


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
            indices[group], distances[group] = nearest_among(members, rows, chosen, k, distance)
            continue
        low, high = _corners(members)
        for half in np.array_split(group[members[:, np.argmax(high - low)].argsort()], 2):
            waiting.append((half, _rows_in_range(queries[half], rows, chosen, k, distance)))
    return indices, distances


def scan_by_products(queries: np.ndarray, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """L2 only. |a|² + |b|² - 2 a·b is fast but rounded, so it only says which rows are worth measuring."""
    rounding, underflow = 2 * (rows.shape[1] + 4) * np.finfo(float).eps, np.finfo(float).tiny
    row_norms, found = np.einsum("ij,ij->i", rows, rows, dtype=float, casting="same_kind"), []
    batches = slices(len(queries), max(rows.shape), BLOCK_VALUES)
    scratch = np.empty((batches[0].stop, len(rows)))
    for batch in batches:
        some = queries[batch].astype(float)
        products = scratch[: len(some)]
        for block in slices(len(rows), rows.shape[1], BLOCK_VALUES // 4):
            products[:, block] = some @ rows[block].astype(float, copy=False).T
        for query, product in zip(some[:, None], products, strict=True):
            norms = row_norms + np.vecdot(query, query)
            squares, error = norms - 2 * product, rounding * norms + underflow
            radius = widened_for_ties(query, np.sqrt(_kth(squares + error, k)), len(rows))
            chosen = np.flatnonzero(squares - error <= radius**2)
            found.append(nearest_among(query, rows, chosen, k, l2_distance))
    return _joined(found)


def nearest_among(
    queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    found = []
    for batch in slices(len(queries), len(chosen)):
        some = queries[batch]
        table = _table(some, rows, chosen, distance)
        columns = _candidate_columns(some, table, k)
        starts = np.arange(len(some))[:, None]
        order = nearest_first(some, table.take(columns + starts * len(chosen)))[:, :k]
        columns = columns.take(order + starts * columns.shape[1])
        found.append((chosen[columns], table.take(columns + starts * len(chosen))))
    return _joined(found)


def _candidate_columns(queries: np.ndarray, table: np.ndarray, k: int) -> np.ndarray:
    """The columns that can be among each query's k nearest, ascending. Farther ones fill up short lists."""
    near = table <= widened_for_ties(queries, _kth(table, k), table.shape[1])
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
    radius = _kth(from_center, k) + 2 * distance(queries, center).max()
    return chosen[from_center <= widened_for_ties(queries, radius, len(rows)).max()]


def _corners(queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    columns = np.asfortranarray(queries, float)
    return columns.min(axis=0, keepdims=True), columns.max(axis=0, keepdims=True)


def _kth(distances: np.ndarray, k: int) -> np.ndarray:
    return np.partition(distances, k - 1)[..., k - 1 : k]


def widened_for_ties(queries: np.ndarray, radius: np.ndarray, count: int) -> np.ndarray:
    """The radius, widened by the longest chain of distances that each count as equal to the one before."""
    return radius + (count + queries.shape[1]) * rounding_slack(queries, radius)


def _joined(found: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    indices, distances = zip(*found, strict=True)
    return np.concatenate(indices), np.concatenate(distances)
