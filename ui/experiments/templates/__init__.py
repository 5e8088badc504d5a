"""Class Templates: the rows of W, seen as pictures."""

from ui.experiments.templates.color import color
from ui.experiments.templates.facing import two_heads
from ui.experiments.templates.gallery import gallery
from ui.experiments.templates.one_score import one_score
from ui.experiments.templates.training import training

__all__ = ["color", "gallery", "one_score", "training", "two_heads"]
