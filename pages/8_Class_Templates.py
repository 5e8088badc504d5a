"""Lesson 8: each row of W is a picture, and a score is how well an image matches it."""

from ui.hosts import show_lesson
from ui.lessons.class_templates.color import color
from ui.lessons.class_templates.facing import two_heads
from ui.lessons.class_templates.gallery import gallery
from ui.lessons.class_templates.one_score import one_score
from ui.lessons.class_templates.paint import paint
from ui.lessons.class_templates.training import training
from ui.runtime.view import View

show_lesson(
    "class-templates",
    {
        "templates": View(
            "The templates", gallery, ("names",), "Hide the class names, and guess which template is which."
        ),
        "training": View(
            "Watch them train",
            training,
            ("passes", "moment"),
            "Drag Epochs from 1 to 100, and watch the weak templates fill with noise.",
        ),
        "one-score": View(
            "One score",
            one_score,
            ("template", "scored"),
            "Click the small map for automobile or car, and see where the image disagrees.",
        ),
        "two-heads": View(
            "Two heads",
            two_heads,
            ("facing",),
            "Train on Left, and see how few of the horses that face right it finds.",
        ),
        "color": View("Color", color, ("green",), "Lower Green until the car is a car again."),
        "paint": View(
            "Paint", paint, ("brush", "clear-paint"), "Paint the grass blue, and watch the score for ship."
        ),
    },
)
