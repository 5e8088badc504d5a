"""What the lesson's boards share. Their classifiers work on the standard plane, whatever a table's units."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.datasets import PLANE
from engine.score_lines import zero_line
from engine.score_regions import linear_regions
from engine.standard_plane import from_plane, to_plane
from ui.runtime.html import tag
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Shape, line
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import counted, percent, stat


def examples(points: PointSet) -> tuple[np.ndarray, np.ndarray]:
    """Each point's place on the plane, and its row of W: only the classes on the board have one."""
    return to_plane(points.xy, points.bounds), np.searchsorted(points.classes, points.labels)


def in_class_colors(points: PointSet, rows: np.ndarray) -> np.ndarray:
    """A picture that holds rows of W, as one that holds classes."""
    classes = np.array(points.classes, np.int8)
    return rows if classes[-1] == len(classes) - 1 else classes.take(rows)


def model_regions(stage: Stage, points: PointSet, model: LinearModel) -> np.ndarray:
    rows = linear_regions(model.weights, model.bias_at_origin, PLANE, stage.board_size)
    return in_class_colors(points, rows)


def dashed_line(points: PointSet, w: np.ndarray, b: float, color: str, width: float) -> list[Shape]:
    """Where w·x + b is 0, if that crosses the board."""
    ends = zero_line(w, b, PLANE)
    return [] if ends is None else [line(from_plane(ends, points.bounds), color, width, dashed=True)]


def show_untrainable(stage: Stage, points: PointSet, alt: str) -> None:
    """A board that has one class, or none."""
    regions = np.full(stage.board_size[::-1], points.labels[0], np.int8) if len(points) else None
    stage.show(Board(points, alt, regions=regions))
    stage.takeaway(too_little_to_classify(points))


def training_accuracy(right: np.ndarray) -> str:
    return f"{percent(right.mean())} of the {counted(len(right), 'training point')}"


def written_loss(loss: float) -> str:
    return f"{loss:,.{3 if loss < 100 else 0}f}"


def loss_with_curve(losses: Sequence[float], slots: int, label: str) -> Markup:
    """The last loss, beside a curve that has room for `slots` of them. Plotly would slow the animation."""
    heights = 38 - 36 * np.array(losses) / max(*losses, 1e-9)
    path = [f"{100 * n / (slots - 1):.1f},{height:.1f}" for n, height in enumerate(heights)]
    lines = tag("polyline", points=" ".join(path)), tag("polyline.now", points=f"{path[-1]} {path[-1]}")
    alt = f"The loss went from {losses[0]:.3f} to {losses[-1]:.3f}"
    curve = tag("svg", lines, viewBox="0 0 100 40", preserveAspectRatio="none", role="img", aria_label=alt)
    return tag(".loss", stat(written_loss(losses[-1]), label), curve)
