"""What the lesson's boards share.

Its classifiers work on the standard plane, whatever a table's units are. So one step size suits every
board, and an arrow looks perpendicular to its line.
"""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from engine import LinearModel
from engine.datasets import PLANE
from engine.geometry import center_of
from engine.score_regions import linear_regions
from ui.runtime.html import tag
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.markup import counted, percent, stat

PLANE_SPANS = PointSet.blank().spans


def plane_units(points: PointSet) -> tuple[np.ndarray, np.ndarray]:
    """The board's center, and the length of one unit of the standard plane along each of its axes."""
    return center_of(points.bounds), points.spans / PLANE_SPANS


def to_plane(points: PointSet, xy: np.ndarray) -> np.ndarray:
    center, unit = plane_units(points)
    return ((xy - center) / unit).clip(PLANE[::2], PLANE[1::2])


def to_board(points: PointSet, at: ArrayLike) -> np.ndarray:
    center, unit = plane_units(points)
    return center + np.asarray(at) * unit


def in_board_units(points: PointSet, rows: np.ndarray) -> np.ndarray:
    """Rows (w1, w2, b) that give the same scores from the board's own coordinates."""
    center, unit = plane_units(points)
    W = rows[:, :2] / unit
    return np.column_stack([W, rows[:, 2] - W @ center])


def label_rows(points: PointSet) -> np.ndarray:
    """Each point's row of W: only the classes on the board have one."""
    return np.searchsorted(points.classes, points.labels)


def in_class_colors(points: PointSet, rows: np.ndarray) -> np.ndarray:
    """A picture that holds rows of W, as one that holds classes."""
    classes = np.array(points.classes, np.int8)
    return rows if classes[-1] == len(classes) - 1 else classes.take(rows)


def model_regions(stage: Stage, points: PointSet, model: LinearModel) -> np.ndarray:
    return in_class_colors(
        points, linear_regions(model.weights, model.bias_at_origin, PLANE, stage.board_size)
    )


def only_class(stage: Stage, points: PointSet) -> np.ndarray | None:
    """The picture of a board that has one class, or none."""
    return np.full(stage.board_size[::-1], points.labels[0], np.int8) if len(points) else None


def training_accuracy(right: np.ndarray) -> str:
    return f"{percent(right.mean())} of the {counted(len(right), 'training point')}"


def written_loss(loss: float) -> str:
    return f"{loss:,.{3 if loss < 100 else 0}f}"


def loss_with_curve(losses: Sequence[float], slots: int, label: str) -> Markup:
    """The last loss, beside a curve that has room for `slots` of them. Plotly would slow the animation."""
    heights = 38 - 36 * np.array(losses) / max(*losses, 1e-9)
    path = " ".join(f"{100 * n / (slots - 1):.1f},{height:.1f}" for n, height in enumerate(heights))
    end = path.rpartition(" ")[2]
    curve = tag(
        "svg.linear-curve", tag("polyline", points=path), tag("polyline.linear-now", points=f"{end} {end}"),
        viewBox="0 0 100 40", preserveAspectRatio="none", role="img",
        aria_label=f"The loss went from {losses[0]:.3f} to {losses[-1]:.3f}",
    )  # fmt: skip
    return tag(".linear-loss", stat(written_loss(losses[-1]), label), curve)


def points_in_python(points: PointSet) -> str:
    xy = to_plane(points, points.xy)
    remark = "" if points.bounds == PLANE else "  # scaled to the board: x from -6 to 6, y from -4.5 to 4.5"
    return f"points = np.array({xy.tolist()}){remark}\nlabels = np.array({points.labels.tolist()})"
