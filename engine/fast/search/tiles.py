"""sum(min(a, b)) from a query to every row: the heart of an L1 distance between unsigned integers."""

import numpy as np

from ..batches import slices

PIECE_BYTES = 2_500_000  # smaller pieces keep the threads waiting for each other
TILE_ROWS = 1024


class Tiles:
    """A tile holds its rows as columns, so that adding up runs over many rows at once.

    A row is cut into equal parts, 2, 4, 8 or so many. These must add up, value by value, without overflow.
    """

    def __init__(self, count: int, width: int, dtype: type[np.unsignedinteger], parts: int) -> None:
        tile_count = -(-count // TILE_ROWS)
        self._tiles = np.zeros((parts, tile_count, width // parts, -(-count // tile_count)), dtype)
        self.total_type = np.min_scalar_type(-np.iinfo(dtype).max * (width // parts))

    def put(self, piece: slice, rows: np.ndarray) -> None:
        tile, column = np.divmod(np.arange(piece.start, piece.stop), self._tiles.shape[3])
        self._tiles[:, tile, :, column] = rows.reshape(len(rows), len(self._tiles), -1)

    def overlaps(self, queries: np.ndarray, table: np.ndarray) -> None:
        """Fill the table, which has a row for each query and a column for each of the first rows."""
        (parts, _, width, length), count = self._tiles.shape, table.shape[1]
        tiles = self._tiles[:, None, : -(-count // length)]
        pieces = slices(tiles.shape[2], tiles[:, :, 0].nbytes, PIECE_BYTES)
        batches = slices(len(queries), tiles.nbytes, PIECE_BYTES)
        # Fresh memory for each piece would take most of the time.
        scratch = np.empty((parts, batches[0].stop, pieces[0].stop, width, length), tiles.dtype)
        for batch in batches:
            repeated = queries[batch].reshape(-1, parts, 1, width, 1).swapaxes(0, 1).repeat(length, axis=4)
            totals = np.empty((repeated.shape[1], tiles.shape[2], length), self.total_type)
            for piece in pieces:
                sums = np.minimum(
                    tiles[:, :, piece], repeated, out=scratch[:, : len(totals), : piece.stop - piece.start]
                )
                while half := len(sums) // 2:
                    sums = np.add(sums[:half], sums[half:], out=sums[:half])
                np.add.reduce(sums[0], 2, totals.dtype, out=totals[:, piece])
            table[batch] = totals.reshape(len(totals), -1)[:, :count]
