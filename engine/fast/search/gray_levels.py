"""Pixels that were rescaled to fractions, as in images / 255, are still 256 evenly spaced levels.

Their level numbers are bytes, so the byte searches can draw up a short list that is then measured in full.
"""

import numpy as np

from ...distances import Distance
from ..batches import slices
from .block_sums import BlockSums
from .scan import nearest_among, widened_for_ties
from .subspace import Subspace

EXTRA_NEIGHBORS = 5
TOLERANCE = 1e-3  # of the step between two levels


class GrayLevels:
    def __init__(self, rows: np.ndarray) -> None:
        self.low = float(rows.min())
        self.step = (float(rows.max()) - self.low) / 255

    def numbers(self, rows: np.ndarray) -> np.ndarray | None:
        """The rows as bytes, or None unless every value is within the tolerance of a level."""
        if not self.step > 1e-9 * abs(self.low) + 1e-100:  # finer steps would drown in rounding
            return None
        numbers = np.empty(rows.shape, np.uint8)
        for piece in slices(len(rows), rows.shape[1]):
            exact = np.subtract(rows[piece], self.low, dtype=float) / self.step
            numbers[piece] = exact.round().clip(0, 255)
            if np.abs(exact - numbers[piece]).max() > TOLERANCE / 2:
                return None
        return numbers

    def nearest(
        self, queries: np.ndarray, rows: np.ndarray, k: int, distance: Distance, index: BlockSums | Subspace
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Indices, distances, and for which queries they are sure: no unlisted row can be as near."""
        indices, distances = np.zeros((len(queries), k), np.intp), np.zeros((len(queries), k))
        numbers = self.numbers(queries)
        if numbers is None:
            return indices, distances, np.zeros(len(queries), bool)
        listed, in_steps = index.nearest(numbers, min(k + EXTRA_NEIGHBORS, len(rows)), len(rows))
        for at, chosen in enumerate(np.sort(listed)):
            (indices[at],), (distances[at],) = nearest_among(queries[at, None], rows, chosen, k, distance)
        error = distance(np.full(rows.shape[1], 2 * TOLERANCE), np.zeros(1))
        unlisted = self.step * (in_steps[:, -1] - error)  # no row off the list is nearer than this
        return indices, distances, unlisted > widened_for_ties(queries, distances, len(rows)).max(axis=1)
