"""The class that k-NN gives to every pixel of a picture of the plane: plain.py's plain_regions, fast."""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_numbers, check_choice, check_k
from .distances import DISTANCES
from .fast.region_changes import MOST_EDITED_POINTS, edited_rows, squares_within_reach
from .fast.region_plane import Plane
from .fast.region_tiles import PATCH_SIDE, RegionPainter
from .voting import TIED

Bounds = tuple[float, float, float, float]

MAX_PIXELS_A_SIDE = 8192
MAX_CLASSES = 256
MAX_COORDINATE = 1e60  # a coordinate times a transform's entry can then be squared without overflow


class Painted(NamedTuple):
    """Labeled points, and the picture that knn_regions gave for them."""

    points: np.ndarray
    labels: np.ndarray
    picture: np.ndarray


def pixel_centers(bounds: Bounds, size: tuple[int, int]) -> np.ndarray:
    """(height, width, 2) coordinates, row 0 at the top."""
    return np.stack(np.meshgrid(*_pixel_axes(bounds, size)), axis=-1)


def knn_regions(
    points: ArrayLike,
    labels: ArrayLike,
    k: int = 1,
    metric: str = "l2",
    *,
    bounds: Bounds,
    size: tuple[int, int],
    transform: ArrayLike | None = None,
    earlier: Painted | None = None,
) -> np.ndarray:
    """(height, width) class numbers at pixel centers, row 0 at the top; -1 where the vote is tied.

    points: (N, 2). labels: (N,) whole numbers from 0. bounds: (xmin, xmax, ymin, ymax). size: (width,
    height). The result has the smallest signed integer type that holds the labels.

    transform is a 2x2 matrix M: distances are then measured between M @ pixel and M @ point,
    which is how rotated axes or other units change the picture.

    earlier must come from a call with the same k, metric, bounds, size and transform. If only a point was
    moved, added, erased or relabeled since, the same answer comes sooner.
    """
    points = _checked_points(points)
    labels = _checked_labels(labels, len(points))
    present, classes = np.unique(labels, return_inverse=True)
    if len(present) > MAX_CLASSES:
        raise ValueError(f"At most {MAX_CLASSES} classes can be drawn, but the labels name {len(present)}.")
    check_k(k, len(points), "points")
    check_choice("metric", metric, DISTANCES)

    k = int(k)
    view = k, metric, *_pixel_axes(bounds, size), _checked_matrix(transform)
    plane = Plane(points, *view)
    painter = RegionPainter(plane, classes, present, k)
    if earlier is None:
        return painter.paint()

    gone, new = edited_rows(np.column_stack(earlier[:2]), np.column_stack([points, labels]))
    if not 0 < len(gone) + len(new) <= MOST_EDITED_POINTS:
        return painter.paint()
    edits = (Plane(earlier.points, *view), gone), (plane, new)
    reached = [squares_within_reach(where, row, k, PATCH_SIDE) for where, rows in edits for row in rows]
    return painter.repaint(earlier.picture, np.any(reached, axis=0))


def _pixel_axes(bounds: Bounds, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    edges = _numbers(bounds, "bounds")
    if edges.shape != (4,) or edges[0] >= edges[1] or edges[2] >= edges[3]:
        raise ValueError(
            f"bounds must be (xmin, xmax, ymin, ymax) with each min below its max, but they are {bounds!r}."
        )
    if np.shape(size) != (2,) or not all(
        isinstance(length, Integral) and 1 <= length <= MAX_PIXELS_A_SIDE for length in size
    ):
        raise ValueError(
            f"size must be (width, height), whole numbers from 1 to {MAX_PIXELS_A_SIDE}, but it is {size!r}."
        )
    (xmin, xmax, ymin, ymax), (width, height) = edges, size
    xs = xmin + (np.arange(width) + 0.5) * (xmax - xmin) / width
    ys = ymax - (np.arange(height) + 0.5) * (ymax - ymin) / height
    return xs, ys


def _checked_points(points: ArrayLike) -> np.ndarray:
    points = _numbers(points, "points")
    if points.size == 0:
        raise ValueError("There are no points. Add at least one.")
    if points.shape[1:] != (2,):
        raise ValueError(f"points must have shape (N, 2), an x and a y a row, but it is {points.shape}.")
    return points


def _checked_labels(labels: ArrayLike, point_count: int) -> np.ndarray:
    labels = np.asarray(labels)
    if labels.shape not in ((point_count,), (point_count, 1)):
        raise ValueError(f"{point_count} points need {point_count} labels, but the shape is {labels.shape}.")
    if labels.dtype.kind not in "biuf":
        raise ValueError("labels must be whole numbers from 0. Number the classes 0, 1, 2 and so on.")
    numbers = labels.astype(float)
    wrong = ~((numbers >= 0) & (numbers < 2**63) & (numbers == np.floor(numbers)))
    if wrong.any():
        raise ValueError(f"labels must be whole numbers from 0, but one is {labels[wrong][0]}.")
    return labels.ravel().astype(np.min_scalar_type(TIED - int(labels.max())))


def _checked_matrix(transform: ArrayLike | None) -> np.ndarray:
    if transform is None:
        return np.eye(2)
    matrix = _numbers(transform, "transform")
    if matrix.shape != (2, 2):
        raise ValueError(f"transform must be a 2x2 matrix, but its shape is {matrix.shape}.")
    return matrix


def _numbers(values: ArrayLike, name: str) -> np.ndarray:
    return as_numbers(values, name, MAX_COORDINATE).astype(float)
