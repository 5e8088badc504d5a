"""Lesson 8: each row of W is a picture, and a score is how well an image matches it."""

from ui.experiments.templates.color import color
from ui.experiments.templates.facing import two_heads
from ui.experiments.templates.gallery import gallery
from ui.experiments.templates.one_score import one_score
from ui.experiments.templates.training import training
from ui.frame import show_lesson

show_lesson(
    "class-templates",
    {
        "templates": ("The templates", gallery),
        "training": ("Watch them train", training),
        "one-score": ("One score", one_score),
        "two-heads": ("Two heads", two_heads),
        "color": ("Color", color),
    },
)
