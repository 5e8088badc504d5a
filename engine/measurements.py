"""Summing up an image in single numbers, any two of which place it on a plane."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .images import as_images

COLOR_MEASUREMENTS = ("blueness", "greenness", "redness", "brightness", "contrast")
MEASUREMENTS = (*COLOR_MEASUREMENTS, "component-1", "component-2")


def color_measurements(images: np.ndarray) -> np.ndarray:
    """(N, 5), in the order of COLOR_MEASUREMENTS."""
    planes = np.moveaxis(images, 3, 0).astype(np.int16, order="C")  # uint8 sums would wrap around
    red, green, blue = planes.mean(axis=(2, 3))
    blueness = blue - (red + green) / 2
    greenness = green - (red + blue) / 2
    redness = red - (green + blue) / 2
    brightness = (red + green + blue) / 3
    contrast = planes.sum(axis=0).std(axis=(1, 2)) / 3
    return np.column_stack([blueness, greenness, redness, brightness, contrast])


def principal_directions(centered: np.ndarray, count: int) -> np.ndarray:
    """(count, D): the unit directions in which the rows vary most, or zeros where no variation is left."""
    # With few rows, their (N, N) products are far smaller than the (D, D) covariance, and give the same.
    spreads, mixtures = np.linalg.eigh(centered @ centered.T)
    directions = np.zeros((count, centered.shape[1]))
    for rank in range(min(count, len(spreads[spreads > 1e-9 * spreads[-1]]))):
        direction = mixtures[:, -1 - rank] @ centered / np.sqrt(spreads[-1 - rank])
        directions[rank] = direction * np.sign(direction[np.abs(direction).argmax()])  # either sign would do
    return directions


@dataclass(frozen=True, eq=False)
class Measurer:
    """Takes all MEASUREMENTS. The principal components are those of the few images that it was made for."""

    mean: np.ndarray  # (3072,)
    directions: np.ndarray  # (2, 3072)

    @classmethod
    def for_images(cls, images: ArrayLike) -> Self:
        rows = as_images(images).reshape(-1, 32 * 32 * 3)
        mean = rows.mean(axis=0)
        return cls(mean, principal_directions(rows - mean, 2))

    def measure(self, images: ArrayLike) -> dict[str, np.ndarray]:
        """(N,) values for each name in MEASUREMENTS."""
        checked = as_images(images)
        components = (checked.reshape(len(checked), -1) - self.mean) @ self.directions.T
        # Rounded, or equal images would differ in their last digits and seem to have a spread.
        columns = np.hstack([color_measurements(checked), components]).round(6).T
        return dict(zip(MEASUREMENTS, columns, strict=True))


def first_of_each_class(labels: np.ndarray, classes: ArrayLike, count: int) -> np.ndarray:
    """The rows of the first `count` examples of each of those classes, in their order in the set."""
    return np.sort(np.concatenate([np.flatnonzero(labels == label)[:count] for label in np.ravel(classes)]))
