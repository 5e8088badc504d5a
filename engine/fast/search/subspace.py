"""Exact L2 search among rows of bytes.

Each row is summed up by its coordinates along the directions in which the rows vary most, and by the
length of what those leave out. Two summaries are never farther apart than their rows, so one small
matrix product rules out nearly every row, and only the rest are measured in full.
"""

import sys
from collections.abc import Iterator

import numpy as np

from ..batches import BLOCK_VALUES, slices
from .bounded import BOUNDS_AT_ONCE
from .products import EXACT_IN_FLOAT32, L2Rows, blocks, centered, nearest_keys, squared_lengths
from .ranking import as_keys, shortlist, smallest

# In a browser numpy has no BLAS, and the summaries would take up to a minute to build.
MIN_ROWS_FOR_SUMMARIES = sys.maxsize if sys.platform == "emscripten" else 3000
DIRECTIONS = 254
PRODUCTS_PER_MEASUREMENT = 25  # measuring one chosen row costs about as much as so many in a matrix product

# A float32 product of n terms is off by at most n * eps / 2 times the sum of their sizes, and that sum is
# at most 2 (|a|² + |b|²). Twice that allowance also covers rounding the summaries and the limit.
ROUNDING = 2 * (DIRECTIONS + 3) * float(np.finfo(np.float32).eps)


class Subspace:
    """For CIFAR-10 the summaries take 51 MB. A small set goes without them."""

    def __init__(self, rows: np.ndarray) -> None:
        self._full = L2Rows(rows)
        count, width = rows.shape
        self._indexed = count >= MIN_ROWS_FOR_SUMMARIES
        if not self._indexed:
            return
        self._directions = _main_directions(centered(rows[:: max(3, rows.size // (2 * BLOCK_VALUES) + 1)]))
        self._to_unit_axes = _orthonormalizer(self._directions)
        # Rows of [a, |a|², 1], whose product with [-2b, 1, |b|²] is |a - b|².
        self._summaries = np.empty((count, self._directions.shape[1] + 3), np.float32)
        for piece in blocks(count, width):
            summaries, norms = self._summarize(rows[piece])
            self._summaries[piece] = np.column_stack([summaries, norms, np.ones_like(norms)])

    def nearest(self, queries: np.ndarray, k: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        keys = np.concatenate([self._keys(queries[block], k, count) for block in blocks(*queries.shape)])
        squares, rows = np.divmod(np.sort(keys), count)
        return rows, np.sqrt(squares)

    def _keys(self, queries: np.ndarray, k: int, count: int) -> np.ndarray:
        """Prune for as long as that pays, and search for the remaining queries by brute force."""
        tries, found = k + k // 2 + 2, []
        if self._indexed and count > 10 * tries:
            budget = count  # how many rows may still be measured before brute force would have been quicker
            for query, bounds in self._with_lower_bounds(queries, count):
                measure = self._full.squared_distances_from(query)
                tried, _, rest = shortlist(bounds, measure, k, tries)
                budget += count // PRODUCTS_PER_MEASUREMENT - len(tried) - len(rest)
                if budget < 0:
                    break
                found.append(smallest(k, tried, as_keys(measure(rest), rest, count)))
        if len(found) < len(queries):
            found.extend(nearest_keys(queries[len(found) :], self._full, k, count))
        return np.array(found)

    def _with_lower_bounds(self, queries: np.ndarray, count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each query, with its summary's squared distances to the rows' summaries."""
        batches = slices(len(queries), count, BOUNDS_AT_ONCE)
        bounds = np.empty((batches[0].stop, count), np.float32)
        for batch in batches:
            summaries, norms = self._summarize(queries[batch])
            factors = np.column_stack([-2 * summaries, np.ones_like(norms), norms]).astype(np.float32)
            filled = np.matmul(factors, self._summaries[:count].T, out=bounds[: len(factors)])
            yield from zip(queries[batch], filled, strict=True)

    def _summarize(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The summaries, and their squared lengths less the allowance for rounding."""
        values = centered(rows)
        coordinates, norms = (values @ self._directions) @ self._to_unit_axes, squared_lengths(values)
        left_out = np.sqrt((1 + 1e-6) * norms - np.vecdot(coordinates, coordinates))  # never too short
        return np.column_stack([coordinates, left_out]), (1 - ROUNDING) * norms


def _main_directions(sample: np.ndarray) -> np.ndarray:
    """Columns that roughly span the principal components. Any would be exact; these prune the most.

    They hold whole numbers, small enough that their float32 product with a centered row is exact.
    """
    width = sample.shape[1]
    directions = np.random.default_rng(0).standard_normal((width, min(DIRECTIONS, width // 4 + 1)))
    for _ in range(2):
        directions = sample.T @ (sample @ directions.astype(np.float32))
        directions = directions @ _orthonormalizer(directions)
    return np.trunc(directions * (EXACT_IN_FLOAT32 / 128 / np.sqrt(width))).astype(np.float32)


def _orthonormalizer(directions: np.ndarray) -> np.ndarray:
    """The matrix that turns these columns into perpendicular ones, of length 1 at most."""
    columns = directions.astype(float)
    products = columns.T @ columns
    products += (1 + 1e-10 * products.trace()) * np.eye(len(products))  # repeated directions shrink to 0
    return np.linalg.inv(np.linalg.cholesky(products)).T
