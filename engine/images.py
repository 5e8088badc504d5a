"""Checking a batch of 32x32 images, and working through it a few at a time."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_numbers

IMAGE_SHAPE = (32, 32, 3)
BATCH_SIZE = 32


def as_images(images: ArrayLike) -> np.ndarray:
    """(N, 32, 32, 3) uint8. Fractions are refused: they could run from 0 to 1 or from 0 to 255."""
    array = as_numbers(images, "images")
    if array.shape[1:] != IMAGE_SHAPE or len(array) == 0:
        hint = " For a single image, pass [image]." if array.shape == IMAGE_SHAPE else ""
        raise ValueError(f"images must have shape (N, 32, 32, 3) with N from 1 up, not {array.shape}.{hint}")
    if array.dtype != np.uint8 and (array.min() < 0 or array.max() > 255 or (array % 1).any()):
        raise ValueError(
            f"images must hold whole numbers from 0 to 255, but these are {array.dtype} from "
            f"{array.min():g} to {array.max():g}. Scale them to that range and round them."
        )
    return array.astype(np.uint8, copy=False)


def in_batches(compute: Callable[[np.ndarray], np.ndarray], images: ArrayLike) -> np.ndarray:
    """compute(images), with the working memory of a few images however many come."""
    checked = as_images(images)
    starts = range(0, len(checked), BATCH_SIZE)
    return np.concatenate([compute(checked[start : start + BATCH_SIZE]) for start in starts])
