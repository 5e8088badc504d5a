"""The home page."""

from ui.experiments.welcome import welcome
from ui.frame import show_lesson
from ui.lessons import HOME

HEADLINE = "See how nearest-neighbor and linear classifiers decide, from dots to photos."

show_lesson(HOME, {"welcome": (HEADLINE, welcome)})
