"""Putting numbers of any dtype into the form in which they are searched."""

import numpy as np

from ..batches import slices

LARGE_INTEGER = 2**32


def as_bytes(rows: np.ndarray) -> np.ndarray | None:
    """The rows as uint8 if that loses nothing, as with pixels stored in floats. Otherwise None."""
    if rows.dtype == np.uint8:
        return rows
    converted = np.empty(rows.shape, np.uint8)
    for piece in slices(len(rows), rows.shape[1]):
        with np.errstate(invalid="ignore"):
            converted[piece] = rows[piece]
        if not np.array_equal(converted[piece], rows[piece]):
            return None
    return converted


def origin_of(rows: np.ndarray) -> np.ndarray | None:
    """Where to measure from, for integers so large that floats would blur them, such as timestamps."""
    if rows.dtype.kind not in "iu" or rows.itemsize < 8:
        return None
    origin = np.maximum(rows.min(axis=0), np.minimum(rows.max(axis=0), 0))  # as near to 0 as each column gets
    return origin.astype(object) if np.abs(origin, dtype=float).max() > LARGE_INTEGER else None


def measured_from(origin: np.ndarray | None, rows: np.ndarray) -> np.ndarray:
    """Python's own integers subtract without rounding or overflow."""
    return rows if origin is None else (rows.astype(object) - origin).astype(float)
