"""The home page."""

from ui.hosts import show_lesson
from ui.lessons.home import home
from ui.runtime.view import View
from ui.scenes.pages import HOME

HEADLINE = "See how nearest-neighbor and linear classifiers decide, from dots to photos."

show_lesson(
    HOME,
    {
        "welcome": View(
            HEADLINE,
            home,
            ("k", "start"),
        )
    },
)
