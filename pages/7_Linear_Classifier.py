"""Lesson 7: f(x) = Wx + b, how it learns, and what it cannot learn."""

from ui.experiments.linear.bias import bias_as_preference
from ui.experiments.linear.four_pixels import four_pixels
from ui.experiments.linear.hard_cases import hard_cases
from ui.experiments.linear.lines import lines_and_arrows
from ui.experiments.linear.losses import two_losses
from ui.frame import show_lesson

show_lesson(
    "linear-classifier",
    {
        "four-pixels": ("Four pixels", four_pixels),
        "losses": ("Two losses", two_losses),
        "lines": ("Lines and arrows", lines_and_arrows),
        "bias": ("The bias", bias_as_preference),
        "hard-cases": ("Hard cases", hard_cases),
    },
)
