"""Lesson 8: each row of W is a picture, and a score is how well an image matches it."""

from ui.experiments import templates
from ui.frame import show_lesson

show_lesson(
    "class-templates",
    {
        "templates": ("The templates", templates.gallery),
        "training": ("Watch them train", templates.training),
        "one-score": ("One score", templates.one_score),
        "two-heads": ("Two heads", templates.two_heads),
        "color": ("Color", templates.color),
    },
)
