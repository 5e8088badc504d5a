"""Reliance on color, shown three ways."""

from ui.lessons.class_templates.color_confusions import confusions
from ui.lessons.class_templates.color_removed import removed
from ui.lessons.class_templates.color_tint import tinted
from ui.runtime.stage import Stage
from ui.widgets.image_sets import choose_images

PARTS = {
    "tint": ("Tint it", tinted),
    "confusions": ("Confusions", confusions),
    "gray": ("Take it away", removed),
}


def color(stage: Stage) -> None:
    titles = {name: title for name, (title, _) in PARTS.items()}
    part = stage.choice("part", "", titles, help="Three ways to see how far the templates lean on color")
    _, experiment = PARTS[part]
    experiment(stage, choose_images(stage))
