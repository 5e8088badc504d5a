"""Lesson 2: classify a spot by the points around it."""

from ui.hosts import show_lesson
from ui.lessons.nearest_neighbors.compare import compare
from ui.lessons.nearest_neighbors.query import query
from ui.lessons.nearest_neighbors.regions import regions

show_lesson(
    "nearest-neighbors",
    {
        "regions": ("Regions", regions, "k"),
        "compare": ("1-NN beside k-NN", compare, "k"),
        "query": ("One query’s vote", query, "k"),
    },
)
