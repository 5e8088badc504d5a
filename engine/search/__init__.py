"""Fast searches. Each gives the neighbors that plain.py gives, in the same order."""

import numpy as np

from ..distances import DISTANCES
from .block_sums import BlockSums
from .scan import scan_by_groups, scan_by_products
from .subspace import Subspace
from .values import as_bytes

FEWEST_VALUES_OF_A_WIDE_ROW = 32

BYTE_SEARCHES: dict[str, type[BlockSums | Subspace]] = {"l1": BlockSums, "l2": Subspace}


class Search:
    """Picks the method that suits the rows. Nothing changes once it is built, so threads can share it."""

    def __init__(self, rows: np.ndarray, metric: str) -> None:
        self._metric = metric
        self._wide = rows.shape[1] >= FEWEST_VALUES_OF_A_WIDE_ROW
        pixels = as_bytes(rows) if self._wide else None
        kept = rows if pixels is None else pixels
        # The caller may change a writable array later. A read-only one is trusted, and shared.
        self._rows = kept.copy() if kept is rows and rows.flags.writeable else kept
        self._among_bytes = None if pixels is None else BYTE_SEARCHES[metric](self._rows)

    def nearest(self, queries: np.ndarray, k: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The k nearest among the first count rows, and their distances: each (len(queries), k)."""
        if self._among_bytes and (pixels := as_bytes(queries)) is not None:
            return self._among_bytes.nearest(pixels, k, count)
        if self._wide and self._metric == "l2":
            return scan_by_products(queries, self._rows[:count], k)
        return scan_by_groups(queries, self._rows[:count], k, DISTANCES[self._metric])
