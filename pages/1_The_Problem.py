"""Lesson 1: an image is only numbers, and no simple rule leads from them to its label."""

from ui.experiments.problem.challenges import challenges
from ui.experiments.problem.numbers import numbers
from ui.experiments.problem.rule import rule
from ui.experiments.problem.variation import variation
from ui.frame import show_lesson

show_lesson(
    "the-problem",
    {
        "numbers": ("Only numbers", numbers),
        "challenges": ("Five challenges", challenges),
        "variation": ("One label, many looks", variation),
        "rule": ("Write a rule", rule),
    },
)
