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
        "two-points": View("Two points", two_points, ("stairs",), "Drag B until L1 and L2 are equal."),
        "growing": View(
            "Diamond and circle",
            growing,
            ("grown",),
            "Drag the red point on the circle down to the axis, and see the diamond change its mind.",
        ),
        "side-by-side": View(
            "Side by side",
            side_by_side,
            ("k",),
            "Clear the board, add two points of different colors, and drag one around the other.",
        ),
        "rotation": View(
            "Turn the axes",
            rotation,
            ("angle",),
            "Turn the axes slowly from 0° to 90°, and watch for any change on L2’s board.",
        ),
        "units": View(
            "Change the units",
            units,
            ("height-unit", "standardize"),
            "Measure height in mm. Then turn on Standardize, and switch the units again.",
        ),
    },
)
