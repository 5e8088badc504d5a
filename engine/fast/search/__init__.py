"""Fast searches. Each gives the neighbors that plain.py gives, in the same order."""

import numpy as np

from ...distances import DISTANCES
from .block_sums import BlockSums
from .gray_levels import GrayLevels
from .scan import scan_by_groups, scan_by_products
from .subspace import Subspace
from .values import as_bytes

MIN_WIDTH_FOR_INDEX = 32

BYTE_SEARCHES: dict[str, type[BlockSums | Subspace]] = {"l1": BlockSums, "l2": Subspace}


class Search:
    """Picks the method that suits the rows. Nothing changes once it is built, so threads can share it."""

    def __init__(self, rows: np.ndarray, metric: str) -> None:
        self._metric = metric
        self._wide = rows.shape[1] >= MIN_WIDTH_FOR_INDEX
        pixels = as_bytes(rows) if self._wide else None
        kept = rows if pixels is None else pixels
        # The caller may change a writable array later. A read-only one is trusted, and shared.
        self._rows = kept.copy() if kept is rows and rows.flags.writeable else kept
        self._levels = GrayLevels(rows) if self._wide and pixels is None else None
        if self._levels:
            pixels = self._levels.numbers(rows)
        elif pixels is not None:
            pixels = self._rows
        self._byte_index = None if pixels is None else BYTE_SEARCHES[metric](pixels)

    def nearest(self, queries: np.ndarray, k: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The k nearest among the first count rows, and their distances: each (len(queries), k)."""
        rows, index = self._rows[:count], self._byte_index
        if index and self._levels:
            indices, distances, sure = self._levels.nearest(queries, rows, k, DISTANCES[self._metric], index)
            if not sure.all():
                indices[~sure], distances[~sure] = self._scan(queries[~sure], rows, k)
            return indices, distances
        if index and (pixels := as_bytes(queries)) is not None:
            return index.nearest(pixels, k, count)
        return self._scan(queries, rows, k)

    def _scan(self, queries: np.ndarray, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        if self._wide and self._metric == "l2":
            return scan_by_products(queries, rows, k)
        return scan_by_groups(queries, rows, k, DISTANCES[self._metric])
