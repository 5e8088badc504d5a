"""Lesson 3: the distance is a choice, and the choice changes the answer."""

from ui.hosts import show_lesson
from ui.lessons.l1_vs_l2.growing import growing
from ui.lessons.l1_vs_l2.rotation import rotation
from ui.lessons.l1_vs_l2.side_by_side import side_by_side
from ui.lessons.l1_vs_l2.two_points import two_points
from ui.lessons.l1_vs_l2.units import units
from ui.runtime.view import View

show_lesson(
    "l1-vs-l2",
    {
        "two-points": View("Two points", two_points, ("stairs",)),
        "growing": View("Diamond and circle", growing, ("grown",)),
        "side-by-side": View("Side by side", side_by_side, ("k",)),
        "rotation": View("Turn the axes", rotation, ("angle",)),
        "units": View("Change the units", units, ("height-unit",)),
    },
)
