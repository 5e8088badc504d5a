"""Lower bounds on the distances between rows of any numbers, for bounded.py.

Both clip values to a range. That brings no two of them farther apart, so a bound stays a bound.
"""

import numpy as np

from ...distances import l1_distance
from ..batches import slices
from .bounded import sample_of
from .tiles import Tiles

LARGEST = 2.0**40  # squares of this size add up within float32, and far smaller ones still count
FLOAT32 = np.finfo(np.float32)
SMALLEST_UNIT = 1e-200
COLUMNS_PER_BYTE = 4


class ProductBounds:
    """L2. The product of [a, |a|²] and [-2b, 1] is |a - b|² - |b|², and float32 makes it quick."""

    uses_all_cores, dtype = True, np.dtype(np.float32)

    def __init__(self, rows: np.ndarray) -> None:
        count, width = rows.shape
        self._center = np.median(sample_of(rows), axis=0)  # rounding grows with the distance from it
        self._reach = max(float(rows.max()) - float(rows.min()), SMALLEST_UNIT)
        # A float32 product of n terms is off by at most n * eps / 2 times the sum of their sizes, which is
        # at most 2 (|a|² + |b|²). Half as much again covers |a|², and the rest the rounding of a and b.
        self._kept = 1 - 2 * (width + 4) * float(FLOAT32.eps)
        self._columns = np.empty((width + 1, count), np.float32)
        for piece in slices(count, width):
            placed = self._placed(rows[piece])
            self._columns[:-1, piece], self._columns[-1, piece] = placed.T, self._norms(placed)

    def fill(self, table: np.ndarray, queries: np.ndarray) -> None:
        factors = np.ones((len(queries), len(self._columns)), np.float32)
        factors[:, :-1] = -2 * self._placed(self._clipped(queries))
        np.matmul(factors, self._columns[:, : table.shape[1]], out=table)

    def limits(self, queries: np.ndarray, radii: np.ndarray) -> np.ndarray:
        radii = np.minimum(radii, LARGEST * self._reach) * (LARGEST / self._reach)
        squares = np.minimum(radii**2, FLOAT32.max) + len(self._columns) * float(FLOAT32.tiny)  # underflow
        return squares - self._norms(self._placed(self._clipped(queries)))

    def _clipped(self, queries: np.ndarray) -> np.ndarray:
        return queries.clip(self._center - 1000 * self._reach, self._center + 1000 * self._reach)

    def _placed(self, rows: np.ndarray) -> np.ndarray:
        centered = rows.astype(float)
        centered -= self._center
        centered *= LARGEST / self._reach
        return centered.astype(np.float32)

    def _norms(self, placed: np.ndarray) -> np.ndarray:
        """Squared, less the allowance for rounding."""
        return self._kept * np.vecdot(placed, placed).astype(float)


class GridBounds:
    """L1. Rows are as far apart as the nearest points of a grid, less the distances to those points.

    The grid is so coarse that four columns add up within a byte, which makes it quick.
    """

    uses_all_cores = False

    def __init__(self, rows: np.ndarray) -> None:
        source, low, spans = _stretches(sample_of(rows, 1000))
        # Wide stretches share their byte with narrow ones, so that the step can be small.
        order = np.argsort(-spans).reshape(COLUMNS_PER_BYTE, -1)
        order = np.append(order[0], order[1:, ::-1])
        self._source, self._low, spans = source[order], low[order], spans[order]
        self._step = max(spans.reshape(COLUMNS_PER_BYTE, -1).sum(axis=0).max() / 255, SMALLEST_UNIT)
        self._spans = np.floor(spans / self._step) * self._step
        self._tiles = Tiles(len(rows), len(spans), np.uint8, COLUMNS_PER_BYTE)
        self.dtype = self._tiles.total_type
        self._halves = np.empty(len(rows), self.dtype)
        for piece in slices(*rows.shape):
            levels, halves = self._rounded(rows[piece])
            self._tiles.put(piece, levels)
            self._halves[piece] = np.floor(halves)

    def fill(self, table: np.ndarray, queries: np.ndarray) -> None:
        """Half of |a - b| is sum(a) / 2 + sum(b) / 2 - sum(min(a, b)). The limit takes b's half."""
        self._tiles.overlaps(self._rounded(queries)[0], table)
        np.subtract(self._halves[: table.shape[1]], table, out=table)

    def limits(self, queries: np.ndarray, radii: np.ndarray) -> np.ndarray:
        steps = np.minimum(radii, LARGEST * self._step) / self._step
        return np.ceil(steps / 2 - self._rounded(queries)[1]).clip(max=np.iinfo(self.dtype).max)

    def _rounded(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The levels, and half of each row's total less half the distance by which it moved."""
        exact = np.subtract(rows.take(self._source, axis=1), self._low, dtype=float)
        np.minimum(np.maximum(exact, 0, out=exact), self._spans, out=exact)
        exact /= self._step
        levels = np.rint(exact)
        return levels.astype(np.uint8), (levels.sum(axis=1) - l1_distance(exact, levels)) / 2


def _stretches(sample: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The column, start and length of each stretch of values that the grid covers. Outliers lie beyond.

    A wide column is cut into several. The gaps within those add up to the gap in the column.
    """
    outliers = len(sample) // 300
    low, high = np.sort(sample, axis=0)[[outliers, -1 - outliers]]
    counts = ((high - low) // (2 * (high - low).mean() + SMALLEST_UNIT) + 1).astype(np.intp)
    counts[np.argmax(high - low)] += -counts.sum() % COLUMNS_PER_BYTE
    source = np.repeat(np.arange(len(low)), counts)
    spans = ((high - low) / counts)[source]
    return source, low[source] + spans * np.concatenate([np.arange(count) for count in counts]), spans
