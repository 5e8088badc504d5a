"""Pixels that were rescaled to fractions, as in images / 255, are still 256 evenly spaced shades.

Their shade numbers are bytes, so the byte searches can draw up a short list for the plain treatment.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...distances import Distance
from .batches import slices
from .block_sums import BlockSums
from .scan import nearest_among, with_ties
from .subspace import Subspace

SPARE_NEIGHBORS = 5
TOLERANCE = 1e-3  # of the step between two shades


@dataclass(frozen=True)
class Shades:
    low: float
    step: float

    @classmethod
    def spanning(cls, rows: np.ndarray) -> Self:
        low, high = float(rows.min()), float(rows.max())
        return cls(low, (high - low) / 255)

    def numbers(self, rows: np.ndarray) -> np.ndarray | None:
        """The rows as bytes, or None unless every value is within the tolerance of a shade."""
        if not self.step > 1e-9 * abs(self.low) + 1e-100:  # finer steps would drown in rounding
            return None
        numbers = np.empty(rows.shape, np.uint8)
        for piece in slices(len(rows), rows.shape[1], 100_000):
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
        listed, in_steps = index.nearest(numbers, min(k + SPARE_NEIGHBORS, len(rows)), len(rows))
        for at, chosen in enumerate(np.sort(listed)):
            (indices[at],), (distances[at],) = nearest_among(queries[at, None], rows, chosen, k, distance)
        error = distance(np.full(rows.shape[1], 2 * TOLERANCE), np.zeros(1))
        nearest_unlisted = self.step * (in_steps[:, -1] - error)
        return indices, distances, nearest_unlisted > with_ties(queries, distances, len(rows)).max(axis=1)
