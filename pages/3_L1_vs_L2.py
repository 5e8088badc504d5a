"""Lesson 3: the distance is a choice, and the choice changes the answer."""

from ui.experiments.metrics.growing import growing
from ui.experiments.metrics.rotation import rotation
from ui.experiments.metrics.side_by_side import side_by_side
from ui.experiments.metrics.two_points import two_points
from ui.experiments.metrics.units import units
from ui.frame import show_lesson

show_lesson(
    "l1-vs-l2",
    {
        "two-points": ("Two points", two_points),
        "growing": ("Diamond and circle", growing),
        "side-by-side": ("Side by side", side_by_side),
        "rotation": ("Turn the axes", rotation),
        "units": ("Change the units", units),
    },
)
