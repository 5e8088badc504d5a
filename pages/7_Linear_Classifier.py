"""Lesson 7: f(x) = Wx + b, how it learns, and what it cannot learn."""

from ui.experiments.linear import bias, four_pixels, hard_cases, lines, losses
from ui.frame import show_lesson

show_lesson(
    "linear-classifier",
    {
        "four-pixels": ("Four pixels", four_pixels.four_pixels),
        "losses": ("Two losses", losses.two_losses),
        "lines": ("Lines and arrows", lines.lines_and_arrows),
        "bias": ("The bias", bias.bias_as_preference),
        "hard-cases": ("Hard cases", hard_cases.hard_cases),
    },
)
