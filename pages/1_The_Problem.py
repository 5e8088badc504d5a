"""Lesson 1: an image is only numbers, and no simple rule leads from them to its label."""

from ui.hosts import show_lesson
from ui.lessons.the_problem.challenges import challenges
from ui.lessons.the_problem.classes import classes
from ui.lessons.the_problem.numbers import numbers
from ui.lessons.the_problem.rule import rule
from ui.lessons.the_problem.variation import variation
from ui.runtime.view import View

show_lesson(
    "the-problem",
    {
        "numbers": View(
            "Only numbers",
            numbers,
            ("blind",),
            "See it as a computer does, press Random, and guess the label from the numbers.",
        ),
        "classes": View(
            "Class by class",
            classes,
            ("more-examples",),
            "Press Other examples until you find an image that you would label wrongly.",
        ),
        "challenges": View(
            "Six challenges",
            challenges,
            ("challenge", "viewpoint"),
            "Click the Viewpoint picture, then see how many numbers even 5% changes.",
        ),
        "variation": View(
            "Many looks",
            variation,
            ("class",),
            "Choose other classes, and compare the two average distances each time.",
        ),
        "rule": View(
            "Write a rule",
            rule,
            ("learned",),
            "Find frogs by their green pixels, and try to beat the classifier that learned.",
        ),
    },
)
