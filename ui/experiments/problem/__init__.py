"""The Problem: why telling what an image shows is hard."""

from ui.experiments.problem.challenges import challenges
from ui.experiments.problem.numbers import numbers
from ui.experiments.problem.rule import rule
from ui.experiments.problem.variation import variation

__all__ = ["challenges", "numbers", "rule", "variation"]
