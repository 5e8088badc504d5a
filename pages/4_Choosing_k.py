"""Lesson 4: k is chosen on validation data, and the test set is opened once."""

from ui.hosts import show_lesson
from ui.lessons.choosing_k.image_folds import image_folds
from ui.lessons.choosing_k.misleading_split import misleading_split
from ui.lessons.choosing_k.peeking import peeking
from ui.lessons.choosing_k.point_folds import point_folds
from ui.lessons.choosing_k.splits import three_splits
from ui.runtime.view import View

show_lesson(
    "choosing-k",
    {
        "splits": View(
            "Three splits",
            three_splits,
            ("k", "commit"),
            "Move k to the top of the validation curve, and only then press Commit and test.",
        ),
        "peeking": View(
            "Peeking flatters",
            peeking,
            ("peeks",),
            "Try only one value of k, then all of them, and watch the gap between the two scores.",
        ),
        "folds": View(
            "Cross-validation",
            point_folds,
            ("next-fold", "all-folds"),
            "Turn off Average all folds, then press Next fold and watch the best k change.",
        ),
        "image-folds": View(
            "Folds of images",
            image_folds,
            ("all-folds",),
            "Set Distance to Both, and see whether k or the distance matters more.",
        ),
        "drift": View(
            "A split that misleads",
            misleading_split,
            ("case", "drift"),
            "Show the future to see which split was right. Then do the same with drifting data.",
        ),
    },
)
