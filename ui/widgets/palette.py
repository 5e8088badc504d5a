"""One color and one marker shape for each class, everywhere."""

from dataclasses import dataclass

import numpy as np

Outline = list[list[float]]


def _polygon(corners: int, radius: float, turn: float = 0, dent: float = 1) -> Outline:
    """Corners around the origin, the first at the top; dent < 1 pulls every second one in."""
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    radii = radius * np.where(np.arange(corners) % 2, dent, 1)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)]).round(2).tolist()


def _cross(angle: float) -> Outline:
    arm = np.array([-0.42 - 1.15j, 0.42 - 1.15j, 0.42 - 0.42j])
    corners = np.concatenate([arm * 1j**quarter for quarter in range(4)]) * np.exp(1j * angle)
    return np.column_stack([corners.real, corners.imag]).round(2).tolist()


@dataclass(frozen=True)
class ClassStyle:
    color: str
    symbol: str  # Plotly's name for the outline
    outline: Outline


# In the order of COLOR_NAMES. Neighbors differ in lightness too, so they stay apart without color vision.
CLASS_STYLES = (
    ClassStyle("#1f6fd3", "circle", _polygon(20, 1)),
    ClassStyle("#d7381c", "square", _polygon(4, 1.25, turn=0.5)),
    ClassStyle("#12a371", "triangle-up", _polygon(3, 1.35)),
    ClassStyle("#f1c201", "diamond", _polygon(4, 1.25)),
    ClassStyle("#6a2c91", "star", _polygon(10, 1.4, dent=0.52)),
    ClassStyle("#62c9fb", "triangle-down", _polygon(3, 1.35, turn=0.5)),
    ClassStyle("#f590b9", "cross", _cross(0)),
    ClassStyle("#6e3b20", "pentagon", _polygon(5, 1.15)),
    ClassStyle("#cfe67e", "x", _cross(np.pi / 4)),
    ClassStyle("#5f6b7a", "hexagon", _polygon(6, 1.1)),
)

# For things that are not classes: metrics, splits, curves. They read on light and dark alike.
VIOLET = "#9257e8"
AMBER = "#dd7a00"
SLATE = "#7d869c"
METRIC_COLORS = {"l1": AMBER, "l2": VIOLET}
