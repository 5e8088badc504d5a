"""Accuracy when color is taken away, with and without training again."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine import LinearClassifier, LinearModel
from engine.alterations import grayscale
from engine.color_reliance import BATCH, brightness, drained
from sources import ImageSet, write_csv
from ui.lessons.class_templates.exports import offer_slide
from ui.lessons.class_templates.pieces import heading, sheet, tile
from ui.runtime.html import sentence, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_sets import program_on_images
from ui.widgets.markup import counted, percent, stat

MOST_TRAINED, MOST_TESTED = 10_000, 2000
DRAINED = (0, 20, 40, 60, 80, 100)
EXAMPLES = 6


@dataclass(frozen=True)
class Comparison:
    in_color: LinearModel
    accuracy: dict[int, float]  # of in_color, by the percentage of color drained
    gray_templates: np.ndarray
    gray_accuracy: float


def removed(stage: Stage, images: ImageSet) -> None:
    help = "From the test images"
    amount = stage.steps("drained", "Color taken away", DRAINED, 100, show="{}%".format, help=help)
    result = stage.result("Training with and without color", _compare, images)
    model, names, accuracy = result.in_color, images.class_names, result.accuracy

    pairs = [
        tile(np.vstack(pair), f"The template for {name} in color, over the one in gray", 5.2, name)
        for name, *pair in zip(names, model.templates(), result.gray_templates, strict=True)
    ]
    answers = (
        heading("*Test images*, with the color-trained classifier’s answers"),
        _examples(images, model, amount),
    )
    templates = heading("*Templates*, trained in color and trained on gray"), tag(".picks", sheet(pairs))
    stage.figure(answers, templates, width=57, height=30)
    tested = counted(len(images.test_labels[:MOST_TESTED]), "test image")
    before, after, on_gray = map(percent, (accuracy[0], accuracy[amount], result.gray_accuracy))
    stage.readout(stat(f"{before} → {after}", f"trained in color, on {tested}"))
    stage.readout(stat(on_gray, "trained and tested on gray"))

    falls = accuracy[amount] < accuracy[0] and after != before
    if amount == 0:
        words = f"In full color the templates get *{before}* of {tested} right. Take the color away."
    else:
        words = "Without color" if amount == 100 else f"Without {amount}% of the color"
        words += f", accuracy on {tested} {'falls' if falls else 'goes'} "
        words += f"from *{before}* to *{after}*. Trained on gray from the start, it gets *{on_gray}*."
    stage.takeaway(sentence(words))
    stage.note(f"Both learned from {counted(len(images.train_labels[:MOST_TRAINED]), 'training image')}.")
    offer_slide(stage, result.gray_templates, names, f"{images.name}: templates learned without color")
    header = ["trained_on", "percent_drained", "test_accuracy"]
    table = [*(["color", *pair] for pair in accuracy.items()), ["gray", 100, result.gray_accuracy]]
    stage.export("Accuracy (CSV)", "gray.csv", partial(write_csv, header, table))
    stage.program(_in_python, images, amount / 100)
    stage.explain(
        """Gray keeps every outline, so a person loses little. Templates trained in color lose whatever they
        read from hue. Training again on gray images shows how much can be had from brightness alone.""",
        rf"x' = {1 - amount / 100:.1f}\,x + {amount / 100:.1f}\,(0.299 R + 0.587 G + 0.114 B)",
        source=(grayscale,),
    )


def _compare(images: ImageSet) -> Steps[Comparison | None]:
    X, y = images.train_images[:MOST_TRAINED], images.train_labels[:MOST_TRAINED]
    test, truth = images.test_images[:MOST_TESTED], images.test_labels[:MOST_TESTED]
    in_color, accuracy, grays = (yield from _train(X, y, 0)), {}, []
    for amount in DRAINED:
        yield 0.3 + 0.003 * amount, None
        accuracy[amount] = in_color.accuracy(drained(test, amount / 100), truth)
    for start in range(0, len(X), BATCH):
        yield 0.6 + 0.1 * start / len(X), None
        grays.append(brightness(X[start : start + BATCH]))
    on_gray = yield from _train(np.concatenate(grays), y, 0.7)
    templates = on_gray.templates().repeat(3, axis=-1)
    yield 1.0, Comparison(in_color, accuracy, templates, on_gray.accuracy(brightness(test), truth))


def _train(X: np.ndarray, y: np.ndarray, done: float) -> Generator[tuple[float, None], None, LinearModel]:
    """A step at a time, which takes the progress bar 0.3 further."""
    for progress in LinearClassifier().steps(X, y):
        yield done + 0.3 * progress.step / progress.steps, None
    return progress.snapshot()


def _examples(images: ImageSet, model: LinearModel, amount: int) -> str:
    wrong = model.predict(images.test_images[:50]) != images.test_labels[:50]
    rows = np.argsort(wrong, kind="stable")[:EXAMPLES]  # those it gets right in color have something to lose
    shown, names, tiles = grayscale(images.test_images[rows], amount / 100), images.class_names, []
    for pixels, label, answer in zip(shown, images.test_labels[rows], model.predict(shown), strict=True):
        caption = tag(".right" if answer == label else ".wrong", names[answer])
        tiles.append(tile(pixels, f"A test image of {names[label]}", 8.8, caption))
    return tag(".picks", sheet(tiles))


def _in_python(images: ImageSet, amount: float) -> Lines:
    return program_on_images(
        images,
        "from classifier_lab.engine.color_reliance import brightness, drained",
        f"X, y = data.train_images[:{MOST_TRAINED}], data.train_labels[:{MOST_TRAINED}]",
        f"test, truth = data.test_images[:{MOST_TESTED}], data.test_labels[:{MOST_TESTED}]",
        "in_color, on_gray = (engine.LinearClassifier().train(each, y) for each in (X, brightness(X)))",
        f'print("in color", in_color.score(test, truth), in_color.score(drained(test, {amount}), truth))',
        'print("on gray", on_gray.score(brightness(test), truth))',
    )
