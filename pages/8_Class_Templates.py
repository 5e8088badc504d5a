"""Lesson 8: each row of W is a picture, and a score is how well an image matches it."""

from ui.hosts import show_lesson
from ui.lessons.class_templates.color import color
from ui.lessons.class_templates.facing import two_heads
from ui.lessons.class_templates.gallery import gallery
from ui.lessons.class_templates.one_score import one_score
from ui.lessons.class_templates.paint import paint
from ui.lessons.class_templates.training import training

show_lesson(
    "class-templates",
    {
        "templates": ("The templates", gallery, "names"),
        "training": ("Watch them train", training, "moment"),
        "one-score": ("One score", one_score, "template"),
        "two-heads": ("Two heads", two_heads, "facing"),
        "color": ("Color", color, "green"),
        "paint": ("Paint", paint, "brush", "clear-paint"),
    },
)
