"""Lesson 7: f(x) = Wx + b, how it learns, and what it cannot learn."""

from ui.hosts import show_lesson
from ui.lessons.linear_classifier.bias import bias_as_preference
from ui.lessons.linear_classifier.four_pixels import four_pixels
from ui.lessons.linear_classifier.hard_cases import hard_cases
from ui.lessons.linear_classifier.lines import lines_and_arrows
from ui.lessons.linear_classifier.losses import two_losses
from ui.runtime.view import View

show_lesson(
    "linear-classifier",
    {
        "four-pixels": View("Four pixels", four_pixels, ("worked-step",)),
        "losses": View("Two losses", two_losses, ("answer",)),
        "lines": View("Lines and arrows", lines_and_arrows, ("run",)),
        "bias": View("The bias", bias_as_preference, ("kept",)),
        "hard-cases": View("Hard cases", hard_cases, ("hidden",)),
    },
)
