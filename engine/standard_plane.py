"""Between a board's own units and the standard plane, where one step size suits every table."""

import numpy as np
from numpy.typing import ArrayLike

from .datasets import PLANE
from .geometry import center_of
from .regions import Bounds


def to_plane(xy: ArrayLike, bounds: Bounds) -> np.ndarray:
    return ((np.asarray(xy) - center_of(bounds)) / _unit(bounds)).clip(PLANE[::2], PLANE[1::2])


def from_plane(xy: ArrayLike, bounds: Bounds) -> np.ndarray:
    return center_of(bounds) + np.asarray(xy) * _unit(bounds)


def weights_from_plane(rows: np.ndarray, bounds: Bounds) -> np.ndarray:
    """Rows (w1, w2, b) that give the same scores from the board's own coordinates."""
    W = rows[:, :2] / _unit(bounds)
    return np.column_stack([W, rows[:, 2] - W @ center_of(bounds)])


def _unit(bounds: Bounds) -> np.ndarray:
    return np.diff(bounds)[::2] / np.diff(PLANE)[::2]
