"""The rows of W as large pictures, alone or over the class means."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.class_means import class_means, nearest_mean_model
from sources import ImageSet, shipped_weights
from ui.lessons.class_templates.exports import offer_slide, offer_weights
from ui.lessons.class_templates.pieces import heading, sheet, template_tiles, tile
from ui.runtime.html import bold, sentence
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets import image_sets
from ui.widgets.markup import counted, percent

LARGE, SMALL, IN_BRIEF = 12.6, 7.5, 9.6  # a picture's width: alone, in three rows, and in the hall


@dataclass(frozen=True)
class Learned:
    source: str
    model: LinearModel
    names: tuple[str, ...]
    figures: dict[str, float]  # as a weights file holds them


def gallery(stage: Stage) -> None:
    stage.widen()
    help = "Under each template, the average image of its class"
    with_means = stage.toggle("means", "Class means", help=help)
    named = stage.toggle("names", "Class names", True, help="Hide them, and guess which is which")
    images = image_sets.choose_images_or_weights(stage, weights_suffice=not with_means, load=with_means)
    learned = _shipped() if images is None else stage.result("Training the linear classifier", _learn, images)
    model, names, figures = learned.model, learned.names, learned.figures
    templates, width = model.templates(), SMALL if with_means else IN_BRIEF if stage.brief else LARGE
    tiles = template_tiles(templates, model.classes, names, width)
    if not named:
        tiles = [tile(pixels, f"Template {row}", width, bold(row)) for row, pixels in enumerate(templates, 1)]

    accuracy, tested = percent(figures["test_accuracy"]), counted(int(figures["test_count"]), "test image")
    if with_means:
        means, differences, by_means = stage.result("Averaging each class", _average, images)
        rows = [
            (heading("*Templates*, learned to tell each class from the others"), sheet(tiles)),
            (
                heading("*Class means*, the average training image of each class"),
                _numbered(means, "Class mean"),
            ),
            (
                heading("*Their differences* from the average of all, magnified"),
                _numbered(differences, "Difference"),
            ),
        ]
        stage.figure(rows, width=83, height=32.5)
        words = f"On {tested}, the learned templates get *{accuracy}* right and the nearest class mean "
        words += f"*{percent(by_means)}*: "
        gains = figures["test_accuracy"] > by_means and accuracy != percent(by_means)
        words += (
            "training stresses what sets a class apart."
            if gains
            else "here, training gains nothing over averaging."
        )
    else:
        stage.figure(sheet(tiles), width=5 * width + 4, height=2 * width + 4.4)
        words = f"These {len(names)} pictures are the rows of W. With a bias each, they get *{accuracy}* "
        words += f"of {tested} right."
    stage.takeaway(sentence(words))
    trained = f"{learned.source}: templates learned from {counted(int(figures['train_count']), 'image')}"
    stage.note(f"{trained}. Mid-gray is a weight of 0.")
    offer_slide(stage, templates, names, trained)
    offer_weights(stage, model, names, figures)
    stage.program(_in_python, images, with_means)
    stage.explain(
        """A row of W has one weight for each number of an image, so it can be folded back into a picture.
        Where it is greener than gray, green raises that class's score; where it is dark, dark pixels do.
        Each template is stretched to fill the range of colors.""",
        rf"\underset{{{len(names)}}}{{s}} = \underset{{{len(names)} \times {model.mean.size}}}{{W}}"
        rf"\;\underset{{{model.mean.size}}}{{(x - \bar x)}} + \underset{{{len(names)}}}{{b}}",
        source=(class_means, nearest_mean_model) if with_means else (LinearModel.templates,),
    )


def _numbered(pictures: np.ndarray, noun: str) -> Markup:
    return sheet(tile(pixels, f"{noun} {row}", SMALL) for row, pixels in enumerate(pictures, 1))


@cache
def _shipped() -> Learned:
    saved = shipped_weights()
    return Learned("CIFAR-10", image_sets.shipped_model(), saved.class_names, dict(saved.figures))


def _learn(images: ImageSet) -> Steps[Learned]:
    if images.origin == CIFAR:
        yield 1.0, _shipped()
        return
    model = image_sets.linear_on(images)
    figures = {
        "train_count": len(images.train_labels),
        "test_accuracy": model.accuracy(images.test_images, images.test_labels),
        "test_count": len(images.test_labels),
    }
    yield 1.0, Learned(images.name, model, images.class_names, figures)


def _average(images: ImageSet) -> Steps[tuple[np.ndarray, np.ndarray, float]]:
    means = class_means(images.train_images, images.train_labels)
    model = nearest_mean_model(means, np.unique(images.train_labels))
    accuracy = model.accuracy(images.test_images, images.test_labels)
    yield 1.0, (means.round().astype(np.uint8), model.templates(), accuracy)


def _in_python(images: ImageSet | None, with_means: bool) -> Lines:
    test = "data.test_images, data.test_labels"
    accuracy = f"linear.accuracy({test})" if images else 'sources.shipped_weights().figures["test_accuracy"]'
    lines = [
        image_sets.linear_in_python(images),
        "templates = linear.templates()",
        f'print("templates", {accuracy})',
    ]
    by_means = [
        "from classifier_lab.engine.class_means import class_means, nearest_mean_model",
        "means = class_means(data.train_images, data.train_labels)",
        f'print("class means", nearest_mean_model(means, linear.classes).accuracy({test}))',
    ]
    return image_sets.program_on_images(images, lines, by_means if with_means else "")
