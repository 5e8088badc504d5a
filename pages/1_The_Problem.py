"""Lesson 1: an image is only numbers, and no simple rule leads from them to its label."""

from ui.experiments import problem
from ui.frame import show_lesson

show_lesson(
    "the-problem",
    {
        "numbers": ("Only numbers", problem.numbers),
        "challenges": ("Five challenges", problem.challenges),
        "variation": ("One label, many looks", problem.variation),
        "rule": ("Write a rule", problem.rule),
    },
)
