"""Lesson 9: networks beat one flat template by learning features, layer on layer."""

from ui.hosts import show_lesson
from ui.lessons.beyond_pixels.better_features import better_features
from ui.lessons.beyond_pixels.layer_by_layer import layer_by_layer
from ui.lessons.beyond_pixels.many_templates import many_templates
from ui.lessons.beyond_pixels.old_tricks import old_tricks
from ui.runtime.view import View

show_lesson(
    "beyond-pixels",
    {
        "many-templates": View("Many templates", many_templates, ("class",)),
        "features": View("Better features", better_features, ("k",)),
        "layers": View("Layer by layer", layer_by_layer, ("unit",)),
        "tricks": View("The old tricks", old_tricks, ("trick",)),
    },
)
