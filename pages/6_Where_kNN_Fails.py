"""Lesson 6: k-NN is slow to answer, easily fooled, and lost in many dimensions."""

from ui.hosts import show_lesson
from ui.lessons.where_knn_fails.backgrounds import backgrounds
from ui.lessons.where_knn_fails.closing_in import closing_in
from ui.lessons.where_knn_fails.costs import costs
from ui.lessons.where_knn_fails.covering import covering
from ui.lessons.where_knn_fails.same_distance import same_distance
from ui.runtime.view import View

show_lesson(
    "where-knn-fails",
    {
        "costs": View("Slow to answer", costs, ("largest",)),
        "same-distance": View("Same distance", same_distance, ("distance",)),
        "backgrounds": View("Backgrounds", backgrounds, ("backdrop",)),
        "covering": View("Covering space", covering, ("dimensions",)),
        "closing-in": View("Distances close in", closing_in, ("dimensions",)),
    },
)
