"""A classifier written by hand: "if enough of the picture is blue, it is a ship"."""

from collections.abc import Callable

import numpy as np

COLORS: dict[str, Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]] = {
    "blue": lambda r, g, b: b > np.maximum(r, g) + 10,
    "green": lambda r, g, b: g > np.maximum(r, b) + 5,
    "red": lambda r, g, b: r > np.maximum(g, b) + 60,
    "brown": lambda r, g, b: (r > g + 10) & (g > b + 10) & (r < 200),
    "bright": lambda r, g, b: r + g + b > 3 * 180,
    "dark": lambda r, g, b: r + g + b < 3 * 70,
}
REGIONS = {
    "whole": np.s_[:, :, :],
    "top": np.s_[:, :16, :],
    "middle": np.s_[:, 8:24, 8:24],
    "bottom": np.s_[:, 16:, :],
}
THRESHOLDS = np.arange(101)


def percent_of_color(images: np.ndarray, color: str, region: str) -> np.ndarray:
    """For each 32x32 image, the percentage of the region's pixels that have the color."""
    red, green, blue = np.moveaxis(images[REGIONS[region]].astype(np.int16), -1, 0)
    return 100 * COLORS[color](red, green, blue).mean(axis=(1, 2))


def accuracy_by_threshold(percentages: np.ndarray, is_target: np.ndarray) -> np.ndarray:
    """How often "yes, if above the threshold" is right, for each of THRESHOLDS."""
    return np.mean((percentages > THRESHOLDS[:, None]) == is_target, axis=1)


def balanced_rows(labels: np.ndarray, target: int, most: int) -> np.ndarray:
    """As many rows of the target class as of all others, so that always saying no scores only 50%."""
    yes, no = np.flatnonzero(labels == target), np.flatnonzero(labels != target)
    count = min(len(yes), len(no), most // 2)
    return np.sort(np.concatenate([yes[:count], no[:count]]))
