"""Exact L1 search among rows of bytes.

|a + b| <= |a| + |b|, so the L1 distance between sums of pixels is never more than that between the pixels.
Sums of 16 rule out most rows, sums of 4 most of the rest, and only what is left is measured in full.
"""

from functools import partial

import numpy as np

from ..batches import in_pieces, on_all_cores, padded, slices
from .ranking import as_keys, shortlist, smallest
from .tiles import PIECE_BYTES, Tiles

MIN_ROWS_FOR_SUMS = 1000
SAMPLE_ROWS = 64
SUMS_IN_16_BITS = 16  # so many coarse sums, each at most 16 * 255, add up without overflow


class L1Rows:
    """Rows of unsigned integers, measured as sum(a) + sum(b) - 2 sum(min(a, b)), which cannot wrap around."""

    def __init__(self, rows: np.ndarray, largest_total: int) -> None:
        self.rows = rows
        self.total_type = np.promote_types(np.uint32, np.min_scalar_type(largest_total))
        self.totals = self._add_up(rows)

    def distances(self, query: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        def overlap(piece: slice) -> np.ndarray:
            rows = self.rows[chosen[piece]]
            return self._add_up(np.minimum(rows, query, out=rows))

        overlaps = in_pieces(overlap, len(chosen), query.nbytes, PIECE_BYTES)
        return self.totals[chosen] + self._add_up(query) - 2 * overlaps

    def _add_up(self, rows: np.ndarray) -> np.ndarray:
        return rows.sum(axis=-1, dtype=self.total_type).astype(np.int64)


class BlockSums:
    """For CIFAR-10 the sums take 96 MB. A small set goes without them."""

    def __init__(self, rows: np.ndarray) -> None:
        largest_total = 255 * rows.shape[1]
        self._full = L1Rows(rows, largest_total)
        self._indexed = len(rows) >= MIN_ROWS_FOR_SUMS
        if not self._indexed:
            return
        self._strides = _best_strides(rows)
        fine_width, coarse_width = (sums.shape[1] for sums in self._sums(rows[:1]))
        fine = np.empty((len(rows), fine_width), np.uint16)
        self._coarse = Tiles(len(rows), coarse_width, np.uint16, SUMS_IN_16_BITS)
        for piece in slices(len(rows), rows.shape[1], PIECE_BYTES // 3):
            fine[piece], coarse = self._sums(rows[piece])
            self._coarse.put(piece, coarse)
        self._fine = L1Rows(fine, largest_total)

    def nearest(self, queries: np.ndarray, k: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        search = self._pruned if self._indexed and count > 10 * k + 200 else self._unpruned
        distances, rows = np.divmod(np.sort(on_all_cores(partial(search, k=k, count=count), queries)), count)
        return rows, distances.astype(float)

    def _unpruned(self, query: np.ndarray, k: int, count: int) -> np.ndarray:
        rows = np.arange(count)
        return smallest(k, as_keys(self._full.distances(query, rows), rows, count))

    def _pruned(self, query: np.ndarray, k: int, count: int) -> np.ndarray:
        (fine,), (coarse,) = self._sums(query[None])
        measure = partial(self._full.distances, query)
        tried, limit, rows = shortlist(self._coarse_distances(coarse, count), measure, k, tries=3 * k + 40)
        if len(rows) < count / 2 or self._fine_sums_help(fine, rows, limit):
            rows = rows[self._fine.distances(fine, rows) <= limit]
        return smallest(k, tried, as_keys(measure(rows), rows, count))

    def _fine_sums_help(self, fine: np.ndarray, rows: np.ndarray, limit: int) -> bool:
        """On noise they rule out nothing, which a sample shows."""
        return bool(np.mean(self._fine.distances(fine, rows[:: len(rows) // SAMPLE_ROWS + 1]) > limit) > 0.5)

    def _coarse_distances(self, coarse: np.ndarray, count: int) -> np.ndarray:
        overlaps = np.empty(count, np.int64)
        self._coarse.overlaps(coarse[None], overlaps[None])
        return self._full.totals[:count] + int(coarse.sum()) - 2 * overlaps

    def _sums(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The fine sums, of 4 values each, and the coarse sums, of 16."""
        levels = [rows.astype(np.uint16)]
        for stride in self._strides:
            levels.append(_add_pairs(levels[-1], stride))
        return levels[2], padded(levels[4], SUMS_IN_16_BITS)


def _best_strides(rows: np.ndarray) -> list[int]:
    """How far apart the values to add lie, for four halvings: whatever keeps the most distance in a sample.

    In an image that turns out to be the next pixel across or down, so its shape need not be known.
    """
    sample = rows[:: len(rows) // SAMPLE_ROWS].astype(np.int16)
    differences, strides = np.diff(sample, axis=0), []
    for _ in range(4):
        width = differences.shape[1]
        options = [stride for stride in range(1, width // 2 + 1) if width % stride == 0] or [1]
        kept = [np.abs(_add_pairs(differences, stride)).sum() for stride in options]
        strides.append(options[np.argmax(kept)])
        differences = _add_pairs(differences, strides[-1])
    return strides


def _add_pairs(rows: np.ndarray, stride: int) -> np.ndarray:
    pairs = padded(rows, 2 * stride).reshape(len(rows), -1, 2, stride)
    return (pairs[:, :, 0] + pairs[:, :, 1]).reshape(len(rows), -1)
