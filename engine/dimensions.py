"""The curse of dimensionality: space outgrows any training set, and distances lose their contrast."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from .distances import Distance


def points_to_cover(per_axis: int, dimensions: int) -> int:
    return per_axis**dimensions  # Python's integers never overflow


def covering_grid(per_axis: int, dimensions: int) -> np.ndarray:
    """Those points, evenly spaced from corner to corner of the unit cube."""
    return np.array(list(product(np.linspace(0, 1, per_axis), repeat=dimensions)))


def dimensions_covered(per_axis: int, examples: int) -> int:
    dimensions = 0
    while points_to_cover(per_axis, dimensions + 1) <= examples:
        dimensions += 1
    return dimensions


def relative_distances(
    rows: np.ndarray, query: np.ndarray, dimensions: Sequence[int], distance: Distance
) -> np.ndarray:
    """(dimensions, rows): each distance as a share of the farthest, using only the first so many values."""
    distances = np.array([distance(rows[:, :count], query[:count]) for count in dimensions])
    farthest = distances.max(axis=1, keepdims=True)
    return np.divide(distances, farthest, out=np.ones_like(distances), where=farthest > 0)


def noise_and_pixels(images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows of noise, and the images with their columns shuffled, so the first few are a fair sample."""
    pixels, random = images.reshape(len(images), -1), np.random.default_rng(0)
    noise = random.integers(0, 256, pixels.shape, np.uint8)
    return noise, pixels.take(random.permutation(pixels.shape[1]), axis=1)
