"""Lesson 2: classify a spot by the points around it."""

from ui.hosts import show_lesson
from ui.lessons.nearest_neighbors.compare import compare
from ui.lessons.nearest_neighbors.query import query
from ui.lessons.nearest_neighbors.regions import regions
from ui.runtime.view import View

show_lesson(
    "nearest-neighbors",
    {
        "regions": View("Regions", regions, ("k",)),
        "compare": View("1-NN beside k-NN", compare, ("k",)),
        "query": View("One query’s vote", query, ("k",)),
    },
)
