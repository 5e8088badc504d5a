"""The class that k-NN gives to every pixel of a picture of the plane."""

import numpy as np
from numpy.typing import ArrayLike

from .distances import DISTANCES, nearest_first, rounding_slack
from .voting import outright_winner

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
    matrix = np.eye(2) if transform is None else np.asarray(transform, dtype=float)
    points, labels = np.asarray(points) @ matrix.T, np.asarray(labels)
    if not 1 <= k <= len(points):
        raise ValueError(f"k must be from 1 to the number of points, {len(points)}, but it is {k}.")
    (xmin, xmax, ymin, ymax), (width, height) = bounds, size
    distance, classes = DISTANCES[metric], labels.max() + 1
    step = np.array([(xmax - xmin) / width, (ymin - ymax) / height])
    reach = distance(step * [[1, 1], [1, -1]] @ matrix.T, np.zeros(2)).max()
    padded, labels = np.vstack([points, [np.inf, np.inf]]), np.append(labels, 0)
    side = 64
    grid = np.zeros((-(-height // side), -(-width // side)), np.min_scalar_type(-classes))
    cells = np.argwhere(grid == 0)[:, ::-1]
    near = np.tile(np.arange(len(points)), (len(cells), 1))
    votes = np.zeros((len(cells), classes), int)
    while len(cells):
        centres = ((cells + 0.5) * side * step + (xmin, ymax)) @ matrix.T
        d, rows = distance(centres[:, None], padded[near]), np.arange(len(cells))
        need = k - votes.sum(axis=1)
        if side == 1:
            rank = nearest_first(centres, np.minimum(d, 1e300)).argsort(axis=1)
            sure = rank < need[:, None]
            maybe = np.zeros_like(sure)
        else:
            kth = np.sort(d, axis=1)[rows, need - 1][:, None]
            margin = reach * (side - 1) + len(points) * rounding_slack(centres, kth)
            sure = d < kth - margin
            maybe = (d <= kth + margin) & ~sure
        slots = labels[near] + classes * rows[:, None]
        votes += np.bincount(slots[sure], minlength=votes.size).reshape(votes.shape)
        possible = np.bincount(slots[maybe], minlength=votes.size).reshape(votes.shape)
        need = (k - votes.sum(axis=1))[:, None]
        least = votes + np.maximum(0, need - (possible.sum(axis=1, keepdims=True) - possible))
        most = votes + np.minimum(possible, need)
        grid[cells[:, 1], cells[:, 0]] = outright_winner(least)
        if side == 1:
            break
        contenders = (most >= least.max(axis=1, keepdims=True)).sum(axis=1)
        split = (contenders > 1) & (least != most).any(axis=1)
        near = np.sort(np.where(maybe, near, len(points))[split], axis=1)
        near = near[:, : maybe[split].sum(axis=1).max(initial=0)].repeat(4, axis=0)
        cells = (2 * cells[split, None] + [[0, 0], [0, 1], [1, 0], [1, 1]]).reshape(-1, 2)
        votes, grid, side = votes[split].repeat(4, axis=0), grid.repeat(2, 0).repeat(2, 1), side // 2
    return grid.repeat(side, 0).repeat(side, 1)[:height, :width]
