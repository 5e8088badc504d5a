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
        "costs": View(
            "Slow to answer",
            costs,
            ("largest",),
            "Drag N from its lowest value to its highest, and watch which two lines climb.",
        ),
        "same-distance": View(
            "Same distance",
            same_distance,
            ("distance",),
            "Raise the size of the changes, and compare the shifted image with the boxed one.",
        ),
        "backgrounds": View(
            "Backgrounds",
            backgrounds,
            ("backdrop",),
            "Repaint the background white, then black, and watch the neighbors follow.",
        ),
        "covering": View(
            "Covering space",
            covering,
            ("dimensions",),
            "Raise the training images to a billion. How many dimensions do they cover?",
        ),
        "closing-in": View(
            "Distances close in",
            closing_in,
            ("dimensions",),
            "Go down to 2 dimensions, then raise them and watch the distances bunch up.",
        ),
    },
)
