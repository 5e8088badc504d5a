"""Lesson 2: classify a spot by the points around it."""

from ui.experiments import neighbors
from ui.frame import show_lesson

show_lesson(
    "nearest-neighbors",
    {
        "regions": ("Regions", neighbors.regions),
        "compare": ("1-NN beside k-NN", neighbors.compare),
        "query": ("One query’s vote", neighbors.query),
    },
)
