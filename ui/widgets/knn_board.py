"""k-NN on a board's points: cached regions, and words for the cases with little to show."""

import threading

import numpy as np
from cachetools import LRUCache, cached

from engine import KNearestNeighbors, knn_regions
from engine.distances import DISTANCES
from engine.evaluation import OwnNeighbors, own_neighbors
from engine.regions import Painted
from ui.runtime.html import Content, html
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.markup import class_name, counted

Matrix = tuple[tuple[float, ...], ...]

# The last results for each drawing. Its next edit, such as a step of a drag, changes only a part of them.
_last_painted: LRUCache[object, Painted] = LRUCache(
    24_000_000, getsizeof=lambda painted: max(painted.picture.nbytes, 200_000)
)
_last_neighbors: LRUCache[object, OwnNeighbors] = LRUCache(
    8_000_000, getsizeof=lambda found: max(found.rows.nbytes, 50_000)
)
_lock = threading.Lock()


def regions_of(
    stage: Stage, points: PointSet, k: int, metric: str, transform: np.ndarray | None = None
) -> np.ndarray | None:
    """The region picture at the board's size, or None for a blank board."""
    if len(points) == 0:
        return None
    matrix = (
        None
        if transform is None or np.array_equal(transform, np.eye(2))
        else tuple(map(tuple, transform.tolist()))
    )
    return _regions(points, min(k, len(points)), metric, stage.board_size, matrix)


@cached(LRUCache(24_000_000, getsizeof=lambda grid: max(grid.nbytes, 200_000)), lock=threading.Lock())
def _regions(
    points: PointSet, k: int, metric: str, size: tuple[int, int], transform: Matrix | None
) -> np.ndarray:
    key = points.drawing, k, metric, points.bounds, size, transform
    with _lock:
        earlier = _last_painted.get(key)
    picture = knn_regions(
        points.xy,
        points.labels,
        k,
        metric,
        bounds=points.bounds,
        size=size,
        transform=transform,
        earlier=earlier,
    )
    with _lock:
        _last_painted[key] = Painted(points.xy, points.labels, picture)
    return picture


def neighbors_of_each(knn: KNearestNeighbors, xy: np.ndarray, drawing: str) -> np.ndarray:
    """The rows of the k + 1 nearest to each point of xy, on which knn was trained."""
    key = drawing, knn.k, knn.metric
    with _lock:
        earlier = _last_neighbors.get(key)
    found = own_neighbors(knn, xy, earlier)
    with _lock:
        _last_neighbors[key] = found
    return found.rows


def describe(points: PointSet, what: str) -> str:
    """A board in words, for those who cannot see it."""
    counts = np.bincount(points.labels)
    classes = ", ".join(f"{counts[label]} {points.class_names[label]}" for label in points.classes)
    return f"{what}. {counted(len(points), 'point')}{': ' if classes else ''}{classes}."


def only_added_to(start: PointSet, points: PointSet) -> bool:
    """Whether the points are those of `start`, untouched, and perhaps some more."""
    return points.subset(np.arange(len(points)) < len(start)).same_as(start)


def too_little_to_classify(points: PointSet) -> Content:
    """The takeaway for a board without two classes, or None."""
    if len(points) == 0:
        return "The board is empty: click on it to add a point."
    if len(points.classes) == 1:
        only = class_name(points.classes[0], points.class_names)
        return html(
            "With one class, everything is ", only, ". Choose another class and click to add a rival."
        )
    return None


def note_unequal_scales(stage: Stage, points: PointSet) -> None:
    if not points.equal_scale:
        stage.note("The axes have different scales, and distances are in the table’s own units.")


def note_stacked_points(stage: Stage, points: PointSet) -> None:
    stacked = len(points) - len(np.unique(points.xy @ [1, 1j]))
    if stacked:
        lie = "lies" if stacked == 1 else "lie"
        stage.note(f"{counted(stacked, 'point')} {lie} exactly on another; the earlier one counts as nearer.")


def regions_in_python(
    points: PointSet, cases: list[tuple[int, str, np.ndarray | None]], size: tuple[int, int]
) -> Lines:
    """A program that computes the same picture for each (k, metric, transform)."""
    lines = [
        "from classifier_lab.engine import knn_regions",
        f"points = {points.xy.tolist()}",
        f"labels = {points.labels.tolist()}",
        f"view = dict(bounds={points.bounds}, size={size})",
        "pictures = [  # class numbers, row 0 at the top; -1 is a tie",
    ]
    for k, metric, transform in cases:
        extra = "" if transform is None else f", transform={transform.tolist()}"
        lines.append(
            f'    knn_regions(points, labels, k={min(k, len(points))}, metric="{metric}"{extra}, **view),'
        )
    return [*lines, "]"]


def distance_formula(a: np.ndarray, b: np.ndarray, metric: str) -> str:
    gaps = [f"{p:.4g} - {q:.4g}".replace("- -", "+ ") for p, q in zip(a, b, strict=True)]
    worked = f"|{gaps[0]}| + |{gaps[1]}|" if metric == "l1" else rf"\sqrt{{({gaps[0]})^2 + ({gaps[1]})^2}}"
    return rf"d_{metric[1]} = {worked} = {DISTANCES[metric](a, b):.3g}"
