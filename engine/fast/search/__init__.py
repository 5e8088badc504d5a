"""Fast searches. Each gives the neighbors that plain.py gives, in the same order."""

import numpy as np

from ...distances import DISTANCES
from .block_sums import BlockSums
from .bounded import nearest_by_bounds
from .float_bounds import GridBounds, ProductBounds
from .rounded import ByteRounding
from .scan import scan_by_groups
from .subspace import Subspace
from .values import as_bytes

MIN_WIDTH_FOR_BYTES = 256
MIN_VALUES_FOR_BOUNDS = 2000

BYTE_SEARCHES: dict[str, type[BlockSums | Subspace]] = {"l1": BlockSums, "l2": Subspace}
BOUNDS: dict[str, type[GridBounds | ProductBounds]] = {"l1": GridBounds, "l2": ProductBounds}


class Search:
    """Picks the method that suits the rows. Nothing changes once it is built, so threads can share it."""

    def __init__(self, rows: np.ndarray, metric: str) -> None:
        self._distance, width = DISTANCES[metric], rows.shape[1]
        pixels = as_bytes(rows) if width >= MIN_WIDTH_FOR_BYTES else None
        kept = rows if pixels is None else pixels
        # The caller may change a writable array later. A read-only one is trusted, and shared.
        self._rows = kept.copy() if kept is rows and rows.flags.writeable else kept
        self._rounding = self._bounds = None
        if width >= MIN_WIDTH_FOR_BYTES and (rounding := ByteRounding(self._rows, self._distance)).is_fine():
            self._rounding, self._byte_index = rounding, BYTE_SEARCHES[metric](rounding.round_rows())
        elif rows.size >= MIN_VALUES_FOR_BOUNDS:
            self._bounds = BOUNDS[metric](self._rows)

    def nearest(self, queries: np.ndarray, k: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The k nearest among the first count rows, and their distances: each (len(queries), k)."""
        rows = self._rows[:count]
        # Many queries in a plane lie close together, and then groups of them rule out more.
        if self._bounds and (rows.shape[1] > 2 or len(queries) < count):
            return nearest_by_bounds(queries, rows, k, self._distance, self._bounds)
        if not self._rounding:
            return scan_by_groups(queries, rows, k, self._distance)
        if rows.dtype == np.uint8 and (pixels := as_bytes(queries)) is not None:
            return self._byte_index.nearest(pixels, k, count)
        return self._rounding.nearest(queries, k, count, self._byte_index)
