"""Search among rows of any real numbers. Rows are ruled out in bulk, and the rest get the plain treatment."""

from collections.abc import Iterator

import numpy as np

from ..distances import Distance, l2_distance, nearest_first, rounding_slack
from .batches import slices

GROUP = 64
MOST_VALUES_OF_A_NARROW_ROW = 7
CACHE_VALUES = 64_000
BLOCK_VALUES = 3_000_000


def scan_by_groups(
    queries: np.ndarray, rows: np.ndarray, k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    """Queries that lie close together have their neighbors close by, too.

    If the group's centre has k rows within d, a query r away has k rows within d + r, and those
    lie within d + 2r of the centre.
    """
    everything = np.arange(len(rows))
    if len(queries) <= GROUP or len(rows) <= 4 * max(k, GROUP):
        return _nearest_among(queries, rows, everything, k, distance)
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    for group in _groups(queries, np.arange(len(queries))):
        members = queries[group]
        centre = (members.min(axis=0).astype(float) + members.max(axis=0))[None] / 2
        (from_centre,) = _table(centre, rows, everything, distance)
        reach = _kth(from_centre, k) + 2 * distance(members, centre).max()
        chosen = np.flatnonzero(from_centre <= _with_ties(members, reach, len(rows)).max())
        indices[group], distances[group] = _nearest_among(members, rows, chosen, k, distance)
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
            reach = _with_ties(query, np.sqrt(_kth(squares + error, k)), len(rows))
            chosen = np.flatnonzero(squares - error <= reach**2)
            found.append(_nearest_among(query, rows, chosen, k, l2_distance))
    return _joined(found)


def _nearest_among(
    queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, k: int, distance: Distance
) -> tuple[np.ndarray, np.ndarray]:
    found = []
    for batch in slices(len(queries), len(chosen), CACHE_VALUES):
        some = queries[batch]
        table = _table(some, rows, chosen, distance)
        columns = _contenders(some, table, k)
        starts = np.arange(len(some))[:, None]
        order = nearest_first(some, table.take(columns + starts * len(chosen)))[:, :k]
        columns = columns.take(order + starts * columns.shape[1])
        found.append((chosen[columns], table.take(columns + starts * len(chosen))))
    return _joined(found)


def _contenders(queries: np.ndarray, table: np.ndarray, k: int) -> np.ndarray:
    """The columns that can be among each query's k nearest, ascending. Farther ones fill up short lists."""
    near = table <= _with_ties(queries, _kth(table, k), table.shape[1])
    if np.count_nonzero(near) == k * len(table):
        return np.flatnonzero(near).reshape(-1, k) - np.arange(0, table.size, table.shape[1])[:, None]
    return np.argsort(~near, axis=1, kind="stable")[:, : near.sum(axis=1).max()]


def _table(queries: np.ndarray, rows: np.ndarray, chosen: np.ndarray, distance: Distance) -> np.ndarray:
    # numpy is quick along the axis that is contiguous, so narrow rows are stored column by column.
    layout = np.asfortranarray if rows.shape[1] <= MOST_VALUES_OF_A_NARROW_ROW else np.ascontiguousarray
    table = np.empty((len(queries), len(chosen)))
    for piece in slices(len(chosen), rows.shape[1], CACHE_VALUES):
        block = layout(rows[chosen[piece]], float)
        for batch in slices(len(queries), block.size, CACHE_VALUES):
            table[batch, piece] = distance(block, layout(queries[batch], float)[:, None])
    return table


def _groups(queries: np.ndarray, group: np.ndarray) -> Iterator[np.ndarray]:
    """Halve the queries across their widest side, until the groups are small."""
    if len(group) <= GROUP:
        yield group
        return
    members = queries[group]
    widest = np.subtract(members.max(axis=0), members.min(axis=0), dtype=float).argmax()
    ordered = group[members[:, widest].argsort()]
    yield from _groups(queries, ordered[: len(group) // 2])
    yield from _groups(queries, ordered[len(group) // 2 :])


def _kth(distances: np.ndarray, k: int) -> np.ndarray:
    return np.partition(distances, k - 1)[..., k - 1 : k]


def _with_ties(queries: np.ndarray, reach: np.ndarray, count: int) -> np.ndarray:
    """The reach, widened by the longest chain of distances that each count as equal to the one before."""
    return reach + (count + queries.shape[1]) * rounding_slack(queries, reach)


def _joined(found: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    indices, distances = zip(*found, strict=True)
    return np.concatenate(indices), np.concatenate(distances)
