"""The distance between two uint8 images, before it is added up."""

import numpy as np


def absolute_difference(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """An image itself: black where a and b match."""
    return np.maximum(a, b) - np.minimum(a, b)  # a - b would wrap around


def distance_terms(a: np.ndarray, b: np.ndarray, metric: str) -> np.ndarray:
    """Integers shaped like the images. Their sum is the L1 distance, or the square of the L2 distance."""
    difference = absolute_difference(a, b).astype(np.int64)
    return difference if metric == "l1" else difference**2
