"""One row of a linear classifier in the plane, as the line w·x + b = 0 and the arrow w."""

import numpy as np

from .regions import Bounds

NEGLIGIBLE = 1e-9


def direction(w: np.ndarray) -> np.ndarray:
    """w with a length of 1. Weights of zero point nowhere, and are drawn pointing right."""
    length = np.linalg.norm(w)
    return w / length if length > NEGLIGIBLE else np.array([1.0, 0.0])


def zero_line(w: np.ndarray, b: float, bounds: Bounds) -> np.ndarray | None:
    """The two ends of the line inside the bounds, or None if the score has one sign all over them."""
    xmin, xmax, ymin, ymax = bounds
    corners = np.array([[xmin, ymin], [xmax, ymin], [xmax, ymax], [xmin, ymax], [xmin, ymin]])
    scores = corners @ w + b
    sides = np.flatnonzero(np.diff(scores > 0))  # where the sign changes on the way round
    if len(sides) != 2:
        return None
    shares = scores[sides] / (scores[sides] - scores[sides + 1])
    return corners[sides] + shares[:, None] * (corners[sides + 1] - corners[sides])


def nearest_on(ends: np.ndarray, point: np.ndarray) -> np.ndarray:
    """The point of a line segment that is closest to another point."""
    span = ends[1] - ends[0]
    return ends[0] + span * np.clip((point - ends[0]) @ span / max(span @ span, NEGLIGIBLE), 0, 1)


def cut_at_edge(start: np.ndarray, arrow: np.ndarray, bounds: Bounds) -> np.ndarray:
    """The arrow's tip, or the place where it leaves the bounds. It starts inside them."""
    allowed = np.clip(start + arrow, bounds[::2], bounds[1::2]) - start
    shares = np.divide(allowed, arrow, out=np.ones(2), where=np.abs(arrow) > NEGLIGIBLE)
    return start + arrow * shares.min()
