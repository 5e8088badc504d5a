"""Exact squared L2 distances between rows of bytes, from float32 products.

|a - b|² = |a|² + |b|² - 2 a·b is fast, but float32 counts exactly only up to 2²⁴. So each product runs
over few enough values to stay below that, and the parts are added as integers.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from ..batches import BLOCK_VALUES, CACHE_VALUES, in_pieces, padded, slices
from .ranking import as_keys, smallest

EXACT_IN_FLOAT32 = 2**24
MAX_BLOCK_ROWS = 1024
MIN_QUERIES_FOR_PRODUCT = 3


def blocks(count: int, width: int, most_rows: int = MAX_BLOCK_ROWS) -> list[slice]:
    """Slices of rows, small enough for squared_distances."""
    return slices(count, max(width, BLOCK_VALUES // most_rows), BLOCK_VALUES)


def squared_distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """(len(a), len(b)) integers."""
    total_type: type[np.signedinteger] = np.int32 if a.shape[1] * 255**2 < 2**31 else np.int64
    table = np.zeros((len(a), len(b)), total_type)
    a_norms, b_norms = np.zeros(len(a), total_type), np.zeros(len(b), total_type)
    for part in slices(a.shape[1], 128**2, EXACT_IN_FLOAT32):
        left, right = centered(a[:, part]), centered(b[:, part])
        table -= (left @ right.T).astype(total_type)
        a_norms += np.vecdot(left, left).astype(total_type)
        b_norms += np.vecdot(right, right).astype(total_type)
    table *= 2
    table += a_norms[:, None]
    table += b_norms
    return table


class L2Rows:
    """Measures from one query to a few chosen rows."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows
        self._norms = in_pieces(lambda at: squared_lengths(rows[at]), len(rows), rows.shape[1], CACHE_VALUES)

    def squared_distances_from(self, query: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        parts = _in_parts(query[None])
        norm, size = _dot(parts, parts), len(query)

        def to(chosen: np.ndarray) -> np.ndarray:
            def products(piece: slice) -> np.ndarray:
                return _dot(_in_parts(self.rows.take(chosen[piece], axis=0)), parts)

            return self._norms[chosen] + norm - 2 * in_pieces(products, len(chosen), size, 2 * CACHE_VALUES)

        return to


def squared_lengths(rows: np.ndarray) -> np.ndarray:
    parts = _in_parts(rows)
    return _dot(parts, parts)


def _in_parts(rows: np.ndarray) -> np.ndarray:
    length = EXACT_IN_FLOAT32 // 256**2
    return padded(rows, length).astype(np.float32, copy=False).reshape(len(rows), -1, length)


def _dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.vecdot(a, b).sum(axis=1, dtype=np.int64)


def nearest_keys(queries: np.ndarray, measured: L2Rows, k: int, count: int) -> np.ndarray:
    """Brute force: the keys of each query's k nearest among the first rows."""
    rows = measured.rows[:count]
    if len(queries) < MIN_QUERIES_FOR_PRODUCT:
        numbers = np.arange(count)
        table = np.array([measured.squared_distances_from(query)(numbers) for query in queries])
        return smallest(k, as_keys(table, numbers, len(rows)))
    best = np.empty((len(queries), 0), np.int64)
    for block in blocks(*rows.shape):
        numbers = np.arange(block.start, block.stop)
        best = smallest(k, best, as_keys(squared_distances(queries, rows[block]), numbers, len(rows)))
    return best


def nearest_in_other_folds(
    rows: np.ndarray, folds: list[np.ndarray], k: int, block_rows: int
) -> Iterator[np.ndarray | None]:
    """For each fold in turn, its rows' k nearest among the rows of all other folds; None after each block.

    a is as far from b as b is from a, so each pair of folds is measured once and serves both.
    """
    count, width = rows.shape
    best = np.full((count, k), np.iinfo(np.int64).max)
    later = np.concatenate(folds)
    for fold in folds:
        later = later[len(fold) :]
        for here, there in product(*(blocks(len(part), width, block_rows) for part in (fold, later))):
            a, b = fold[here], later[there]
            table = squared_distances(rows[a], rows[b])
            best[a] = smallest(k, best[a], as_keys(table, b, count))
            best[b] = smallest(k, best[b], as_keys(table.T, a, count))
            yield None
        yield np.sort(best[fold]) % count


def centered(values: np.ndarray) -> np.ndarray:
    """From -128 to 127, which keeps the products small."""
    return (values - np.uint8(128)).view(np.int8).astype(np.float32)
