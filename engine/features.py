"""Two descriptions of an image that people designed by hand: its colors, and its edges."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .images import in_batches

LEVELS = 4  # of each of red, green and blue
CELLS = 4  # along each side of the image
DIRECTIONS = 9


def color_features(images: ArrayLike) -> np.ndarray:
    """(N, 64) float32: the square root of the share of pixels nearest to each of histogram_colors()."""
    return in_batches(_color_histograms, images)


def edge_features(images: ArrayLike) -> np.ndarray:
    """(N, 144) float32: the square root of the share of edges, by row, column and direction.

    Direction 0 is an upright edge, and each next one is turned 20 degrees clockwise.
    """
    return in_batches(_edge_histograms, images)


def histogram_colors() -> np.ndarray:
    """(64, 3) uint8: the color that each of color_features counts."""
    return ((np.indices((LEVELS,) * 3).reshape(3, -1).T + 0.5) * 256 / LEVELS).astype(np.uint8)


def _color_histograms(images: np.ndarray) -> np.ndarray:
    red, green, blue = np.moveaxis(images // (256 // LEVELS), 3, 0)
    bins = (red * LEVELS + green) * LEVELS + blue
    return _root_shares(_count(bins, np.ones(bins.shape), LEVELS**3))


def _edge_histograms(images: np.ndarray) -> np.ndarray:
    down, across = np.gradient(images.sum(axis=3, dtype=np.float32), axis=(1, 2))
    strength = np.sqrt(down**2 + across**2)
    # An edge between two directions is shared by both, so a slight turn is a slight change.
    direction = np.arctan2(down, across) * (DIRECTIONS / math.pi)
    below = np.floor(direction)
    rows, columns = np.indices(images.shape[1:3]) // (images.shape[1] // CELLS)
    first_bin = (rows * CELLS + columns) * DIRECTIONS
    counts = np.zeros((len(images), CELLS**2 * DIRECTIONS))
    for nearby, share in [(below, 1 - (direction - below)), (below + 1, direction - below)]:
        counts += _count(first_bin + nearby.astype(int) % DIRECTIONS, strength * share, counts.shape[1])
    return _root_shares(counts)


def _count(bins: np.ndarray, weights: np.ndarray, size: int) -> np.ndarray:
    """(N, size): for each image, the total weight of its pixels in each bin."""
    own_bins = bins + size * np.arange(len(bins))[:, None, None]
    return np.bincount(own_bins.ravel(), weights.ravel(), len(bins) * size).reshape(-1, size)


def _root_shares(counts: np.ndarray) -> np.ndarray:
    """The root keeps a few large counts from deciding every distance."""
    totals = counts.sum(axis=1, keepdims=True)
    return np.sqrt(counts / np.where(totals > 0, totals, 1)).astype(np.float32)
