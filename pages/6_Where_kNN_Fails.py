"""Lesson 6: k-NN is slow to answer, easily fooled, and lost in many dimensions."""

from ui.experiments.knn_failures.backgrounds import backgrounds
from ui.experiments.knn_failures.closing_in import closing_in
from ui.experiments.knn_failures.costs import costs
from ui.experiments.knn_failures.covering import covering
from ui.experiments.knn_failures.same_distance import same_distance
from ui.frame import show_lesson

show_lesson(
    "where-knn-fails",
    {
        "costs": ("Slow to answer", costs),
        "same-distance": ("Same distance", same_distance),
        "backgrounds": ("Backgrounds", backgrounds),
        "covering": ("Covering space", covering),
        "closing-in": ("Distances close in", closing_in),
    },
)
