"""Lesson 1: an image is only numbers, and no simple rule leads from them to its label."""

from ui.hosts import show_lesson
from ui.lessons.the_problem.challenges import challenges
from ui.lessons.the_problem.numbers import numbers
from ui.lessons.the_problem.rule import rule
from ui.lessons.the_problem.variation import variation
from ui.runtime.view import View

show_lesson(
    "the-problem",
    {
        "numbers": View("Only numbers", numbers, ("blind",)),
        "challenges": View("Five challenges", challenges, ("viewpoint",)),
        "variation": View("One label, many looks", variation, ("class",)),
        "rule": View("Write a rule", rule, ("learned",)),
    },
)
