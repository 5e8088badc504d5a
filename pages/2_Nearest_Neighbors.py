"""Lesson 2: classify a spot by the points around it."""

from ui.experiments.neighbors.compare import compare
from ui.experiments.neighbors.query import query
from ui.experiments.neighbors.regions import regions
from ui.frame import show_lesson

show_lesson(
    "nearest-neighbors",
    {
        "regions": ("Regions", regions),
        "compare": ("1-NN beside k-NN", compare),
        "query": ("One query’s vote", query),
    },
)
