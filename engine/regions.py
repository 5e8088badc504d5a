"""The class that k-NN gives to every pixel of a picture of the plane."""

import numpy as np
from numpy.typing import ArrayLike

from .distances import DISTANCES, nearest_first
from .voting import count_votes, outright_winner

Bounds = tuple[float, float, float, float]


def pixel_centres(bounds: Bounds, size: tuple[int, int]) -> np.ndarray:
    """(height, width, 2) coordinates, row 0 at the top."""
    (xmin, xmax, ymin, ymax), (width, height) = bounds, size
    xs = xmin + (np.arange(width) + 0.5) * (xmax - xmin) / width
    ys = ymax - (np.arange(height) + 0.5) * (ymax - ymin) / height
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def knn_regions(
    points: ArrayLike,
    labels: ArrayLike,
    k: int = 1,
    metric: str = "l2",
    *,
    bounds: Bounds,
    size: tuple[int, int],
    transform: ArrayLike | None = None,
) -> np.ndarray:
    """(height, width) class numbers at pixel centres, row 0 at the top; -1 where the vote is tied.

    transform is a 2x2 matrix M: distances are then measured between M @ pixel and M @ point,
    which is how rotated axes or other units change the picture.
    """
    matrix = np.eye(2) if transform is None else np.asarray(transform)
    points, labels = np.asarray(points) @ matrix.T, np.asarray(labels)
    rows = []
    for row in pixel_centres(bounds, size) @ matrix.T:
        nearest = nearest_first(row, DISTANCES[metric](row[:, None], points))[:, :k]
        rows.append(outright_winner(count_votes(labels[nearest], labels.max() + 1)))
    return np.array(rows)
