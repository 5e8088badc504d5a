"""Accuracy when color is taken away, with and without training again."""

from dataclasses import dataclass

import numpy as np

from engine import LinearClassifier, LinearModel
from engine.alterations import grayscale
from sources import ImageSet, write_csv
from ui.lessons.class_templates.exports import offer_slide
from ui.lessons.class_templates.pieces import sheet, tile
from ui.runtime.html import bold, tag
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.image_sets import program_on_images
from ui.widgets.markup import counted, percent, stat

MOST_TRAINED, MOST_TESTED = 10_000, 2000
DRAINED = (0, 20, 40, 60, 80, 100)
BATCH = 1000  # turned gray at a time
EXAMPLES = 6


@dataclass(frozen=True)
class Comparison:
    in_color: LinearModel
    accuracy: dict[int, float]  # of in_color, by the percentage of color drained
    gray_templates: np.ndarray
    gray_accuracy: float


def removed(stage: Stage, images: ImageSet) -> None:
    drained = stage.steps(
        "drained", "Color taken away", DRAINED, 100, show="{}%".format, help="From the test images"
    )
    result = stage.result("Training with and without color", _compare, images)
    model, names, accuracy = result.in_color, images.class_names, result.accuracy
    tested = counted(len(images.test_labels[:MOST_TESTED]), "test image")
    wrong = model.predict(images.test_images[:50]) != images.test_labels[:50]
    rows = np.argsort(wrong, kind="stable")[:EXAMPLES]  # those it gets right in color have something to lose
    shown, labels = grayscale(images.test_images[rows], drained / 100), images.test_labels[rows]
    examples = [
        tile(
            pixels,
            f"A test image of {names[label]}",
            8.8,
            tag(".templates-right" if answer == label else ".templates-wrong", names[answer]),
        )
        for pixels, label, answer in zip(shown, labels, model.predict(shown), strict=True)
    ]
    pairs = [
        tile(np.vstack(pair), f"The template for {name} in color, over the one in gray", 5.2, name)
        for name, *pair in zip(names, model.templates(), result.gray_templates, strict=True)
    ]
    stage.figure(
        tag(".templates-heading", bold("Test images"), ", with the color-trained classifier’s answers"),
        tag(".templates-picks", sheet(examples)),
        tag(".templates-heading", bold("Templates"), ", trained in color and trained on gray"),
        tag(".templates-picks", sheet(pairs)),
        width=57, height=30,
    )  # fmt: skip
    stage.readout(
        stat(f"{percent(accuracy[0])} → {percent(accuracy[drained])}", f"trained in color, on {tested}")
    )
    stage.readout(stat(percent(result.gray_accuracy), "trained and tested on gray"))
    if drained == 0:
        stage.takeaway(
            "In full color the templates get ",
            bold(percent(accuracy[0])),
            f" of {tested} right. Take the color away.",
        )
    else:
        stage.takeaway(
            "Without color" if drained == 100 else f"Without {drained}% of the color",
            f", accuracy on {tested} ",
            "falls from " if accuracy[drained] < accuracy[0] else "goes from ",
            bold(percent(accuracy[0])), " to ",
            bold(percent(accuracy[drained])), ". Trained on gray from the start, it reaches ",
            bold(percent(result.gray_accuracy)), ".",
        )  # fmt: skip
    stage.note(f"Both learned from {counted(len(images.train_labels[:MOST_TRAINED]), 'training image')}.")
    offer_slide(stage, result.gray_templates, names, f"{images.name}: templates learned without color")
    table = [*(["color", *pair] for pair in accuracy.items()), ["gray", 100, result.gray_accuracy]]
    stage.export(
        "Accuracy (CSV)",
        "gray.csv",
        lambda: write_csv(["trained_on", "percent_drained", "test_accuracy"], table),
    )
    stage.program(
        lambda: program_on_images(
            images,
            "from classifier_lab.engine.alterations import grayscale",
            f"X, y = data.train_images[:{MOST_TRAINED}], data.train_labels[:{MOST_TRAINED}]",
            "linear = engine.LinearClassifier().train(X, y)",
            f"drained = grayscale(data.test_images[:{MOST_TESTED}], {drained / 100})",
            f"print(linear.model.accuracy(drained, data.test_labels[:{MOST_TESTED}]))",
        )
    )
    stage.explain(
        """Gray keeps every outline, so a person loses little. Templates trained in color lose whatever they
        read from hue. Training again on gray images shows how much can be had from brightness alone.""",
        rf"x' = {1 - drained / 100:.1f}\,x + {drained / 100:.1f}\,(0.299 R + 0.587 G + 0.114 B)",
        source=(grayscale,),
    )


def _compare(images: ImageSet) -> Steps[Comparison | None]:
    X, y = images.train_images[:MOST_TRAINED], images.train_labels[:MOST_TRAINED]
    test, truth = images.test_images[:MOST_TESTED], images.test_labels[:MOST_TESTED]
    in_color, accuracy = LinearClassifier().train(X, y).model, {}
    for drained in DRAINED:
        yield 0.3 + 0.003 * drained, None
        accuracy[drained] = in_color.accuracy(_drain(test, drained / 100), truth)
    gray_train, gray_test = (_drain(split, 1)[..., :1] for split in (X, test))  # one channel says it all
    yield 0.8, None
    on_gray = LinearClassifier().train(gray_train, y).model
    yield (
        1.0,
        Comparison(
            in_color, accuracy, on_gray.templates().repeat(3, axis=-1), on_gray.accuracy(gray_test, truth)
        ),
    )


def _drain(images: np.ndarray, amount: float) -> np.ndarray:
    return np.concatenate([grayscale(images[at : at + BATCH], amount) for at in range(0, len(images), BATCH)])
