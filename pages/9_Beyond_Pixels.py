"""Lesson 9: networks beat one flat template by learning features, layer on layer."""

from ui.hosts import show_lesson
from ui.lessons.beyond_pixels.better_features import better_features
from ui.lessons.beyond_pixels.layer_by_layer import layer_by_layer
from ui.lessons.beyond_pixels.many_templates import many_templates
from ui.lessons.beyond_pixels.old_tricks import old_tricks
from ui.lessons.beyond_pixels.recap import recap
from ui.runtime.view import View

show_lesson(
    "beyond-pixels",
    {
        "many-templates": View(
            "Many templates",
            many_templates,
            ("class", "readout"),
            "Click the column of cars, and see which images each template matches.",
        ),
        "features": View(
            "Better features",
            better_features,
            ("learned",),
            "Press Random a few times. Which row finds the most images of the right class?",
        ),
        "layers": View(
            "Layer by layer",
            layer_by_layer,
            ("unit",),
            "Move Unit, and compare the patches of layer 1 with those of layer 4.",
        ),
        "tricks": View(
            "The old tricks",
            old_tricks,
            ("trick",),
            "Choose Green. Does the paint fool the network as often as the other two?",
        ),
        "recap": View(
            "Recap",
            recap,
            ("test-size",),
            "Cover the gray lines, and say what each classifier adds to the one above it.",
        ),
    },
)
