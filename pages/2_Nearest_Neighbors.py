"""Lesson 2: classify a spot by the points around it."""

from ui.hosts import show_lesson
from ui.lessons.nearest_neighbors.compare import compare
from ui.lessons.nearest_neighbors.query import query
from ui.lessons.nearest_neighbors.regions import regions
from ui.runtime.view import View

show_lesson(
    "nearest-neighbors",
    {
        "regions": View(
            "Regions", regions, ("k",), "Set k to 1, drag a red point deep into the blue, then raise k."
        ),
        "compare": View(
            "1-NN beside k-NN",
            compare,
            ("k",),
            "Add blue points among the red, one by one, until the second board gives way too.",
        ),
        "query": View(
            "One query’s vote",
            query,
            ("k",),
            "Drag the ? onto a green point among the red, then lower k to 1.",
        ),
    },
)
