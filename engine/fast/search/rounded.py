"""Long rows of any numbers, such as normalized images, searched as bytes.

Rounding moves each row by a known distance at most. So the byte searches can draw up a short list, which
is measured in full, and made longer until no row off the list can be as near.
"""

import numpy as np

from ...distances import Distance
from ..batches import BLOCK_VALUES, slices
from .block_sums import BlockSums
from .bounded import SLIGHTLY_MORE, measured, sample_of
from .scan import nearest_columns, widened_for_ties
from .subspace import Subspace

FINE = 0.05  # the most that rounding may move a row, as a share of how much distances differ


class ByteRounding:
    def __init__(self, rows: np.ndarray, distance: Distance) -> None:
        self._rows, self._distance, self._row_error = rows, distance, 0.0
        self._low, self._high = map(float, (0, 255) if rows.dtype == np.uint8 else (rows.min(), rows.max()))
        self._step = max((self._high - self._low) / 255, float(np.finfo(float).tiny))

    def is_fine(self) -> bool:
        """Not so if outliers stretch the steps, or if all rows are about equally far apart."""
        if self._rows.dtype == np.uint8:
            return True
        sample = sample_of(self._rows)
        near, usual = np.quantile(self._distance(sample, np.roll(sample, 1, axis=0)), [0.1, 0.5])
        return bool(self._rounded(sample)[1].max() <= FINE * (usual - near))

    def round_rows(self) -> np.ndarray:
        if self._rows.dtype == np.uint8:
            return self._rows
        pixels = np.empty(self._rows.shape, np.uint8)
        for piece in slices(len(pixels), self._rows.shape[1]):
            pixels[piece], errors = self._rounded(self._rows[piece])
            self._row_error = max(self._row_error, errors.max())
        return pixels

    def nearest(
        self, queries: np.ndarray, k: int, count: int, index: BlockSums | Subspace
    ) -> tuple[np.ndarray, np.ndarray]:
        indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
        unsure, length = np.arange(len(queries)), min(k + k // 2 + 5, count)
        while len(unsure):
            sure = np.empty(len(unsure), bool)
            for batch in slices(len(unsure), max(length, queries.shape[1]), BLOCK_VALUES):
                at = unsure[batch]
                indices[at], distances[at], sure[batch] = self._listed(queries[at], k, count, index, length)
            unsure, length = unsure[~sure], min(4 * length, count)
        return indices, distances

    def _listed(
        self, queries: np.ndarray, k: int, count: int, index: BlockSums | Subspace, length: int
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The k nearest on a list of that length, their distances, and for which queries they are sure."""
        inside = queries.astype(float).clip(self._low, self._high)
        pixels, errors = self._rounded(inside)
        listed, in_steps = index.nearest(pixels, length, count)
        listed.sort()
        columns, distances = nearest_columns(
            queries, measured(queries, self._rows, listed, self._distance), k
        )
        # The way to a row off the list leads into the range of the rows' values first, and then through it.
        through = self._step * in_steps[:, -1] / SLIGHTLY_MORE - (errors + self._row_error) * SLIGHTLY_MORE
        legs = np.column_stack([self._distance(queries, inside), through.clip(0)])
        reach = widened_for_ties(queries, distances, count).max(axis=1) * SLIGHTLY_MORE
        sure = (self._distance(legs, np.zeros(2)) > reach) | (length == count)
        return np.take_along_axis(listed, columns, axis=1), distances, sure

    def _rounded(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The bytes, and how far each row moved."""
        exact = np.subtract(rows, self._low, dtype=float) / self._step
        levels = np.rint(exact)
        return levels.astype(np.uint8), self._step * self._distance(exact, levels)
