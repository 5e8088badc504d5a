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
        "templates": View("The templates", gallery, ("names",)),
        "training": View("Watch them train", training, ("moment",)),
        "one-score": View("One score", one_score, ("template",)),
        "two-heads": View("Two heads", two_heads, ("facing",)),
        "color": View("Color", color, ("green",)),
        "paint": View("Paint", paint, ("brush", "clear-paint")),
    },
)
