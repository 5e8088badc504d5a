"""One image's features as a picture, so that a person can see what a description keeps."""

import math

import numpy as np

from .features import CELLS, DIRECTIONS, histogram_colors


def color_picture(features: np.ndarray, side: int = 32) -> np.ndarray:
    """(side, side, 3) uint8 from a row of color_features: the image's colors, sorted from light to dark."""
    colors = histogram_colors()
    order = np.argsort(-colors.sum(axis=1, dtype=int), kind="stable")
    ends = np.cumsum(np.square(features[order], dtype=float)) * side**2
    return colors[order][np.searchsorted(ends, np.arange(side**2) + 0.5)].reshape(side, side, 3)


def edge_picture(features: np.ndarray, cell_side: int = 32) -> np.ndarray:
    """Square uint8 RGB from a row of edge_features: in each cell, a stroke as bright as each direction."""
    y, x = np.indices((cell_side, cell_side)) - (cell_side - 1) / 2
    angles = np.arange(DIRECTIONS)[:, None, None] * math.pi / DIRECTIONS
    from_line = np.abs(x * np.cos(angles) + y * np.sin(angles))
    strokes = (1.5 - from_line).clip(0, 1) * (np.hypot(x, y) < 0.46 * cell_side)
    shares = np.square(features).reshape(CELLS, CELLS, DIRECTIONS, 1, 1)
    return _in_gray(np.block([list(row) for row in (shares * strokes).max(axis=2)]))


def grid_picture(features: np.ndarray, columns: int = 16) -> np.ndarray:
    """(rows, columns, 3) uint8 from a row of ConvNet.features: a pixel for each unit, white for the most."""
    return _in_gray(np.pad(features, (0, -len(features) % columns)).reshape(-1, columns))


def _in_gray(values: np.ndarray) -> np.ndarray:
    shades = (255 * values / (values.max() or 1)).round().astype(np.uint8)
    return np.stack([shades] * 3, axis=-1)
