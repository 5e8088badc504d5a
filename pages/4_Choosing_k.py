"""Lesson 4: k is chosen on validation data, and the test set is opened once."""

from ui.hosts import show_lesson
from ui.lessons.choosing_k.drift import drifting
from ui.lessons.choosing_k.image_folds import image_folds
from ui.lessons.choosing_k.peeking import peeking
from ui.lessons.choosing_k.point_folds import point_folds
from ui.lessons.choosing_k.splits import three_splits
from ui.runtime.view import View

show_lesson(
    "choosing-k",
    {
        "splits": View("Three splits", three_splits, ("k", "commit")),
        "peeking": View("Peeking flatters", peeking, ("peeks",)),
        "folds": View("Cross-validation", point_folds, ("next-fold",)),
        "image-folds": View("Folds of images", image_folds, ("all-folds",)),
        "drift": View("A split that misleads", drifting, ("drift",)),
    },
)
