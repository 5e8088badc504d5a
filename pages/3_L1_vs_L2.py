"""Lesson 3: the distance is a choice, and the choice changes the answer."""

from ui.experiments import metrics
from ui.frame import show_lesson

show_lesson(
    "l1-vs-l2",
    {
        "two-points": ("Two points", metrics.two_points),
        "growing": ("Diamond and circle", metrics.growing),
        "side-by-side": ("Side by side", metrics.side_by_side),
        "rotation": ("Turn the axes", metrics.rotation),
        "units": ("Change the units", metrics.units),
    },
)
