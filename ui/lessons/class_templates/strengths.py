"""Weak, good and strong regularization, trained side by side."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from markupsafe import Markup

from engine import LinearClassifier, LinearModel
from engine.linear import loss_and_gradients
from sources import ImageSet, write_csv
from ui.lessons.class_templates.pieces import clearly_above, sheet, template_tiles
from ui.lessons.class_templates.runs import trainable_count
from ui.runtime.html import bold, sentence, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_sets import program_on_images
from ui.widgets.markup import counted, decimal, percent, stat, stats

STRENGTHS = (1e-6, 3e-4, 0.03)
# Few images and many passes over them: a short run on all of them stops before it can overfit.
MOST_IMAGES = 1000
EPOCHS = (1, 2, 5, 10, 20, 50, 100)  # after which the templates are kept
FAVORITES = ("automobile", "car", "frog", "horse", "ship")
SHOWN = 4


@dataclass(frozen=True)
class Outcome:
    """One strength after so many epochs. It holds pictures and no weights, to stay small."""

    labels: list[int]
    templates: np.ndarray
    train_accuracy: float
    validation_accuracy: float


def three_strengths(stage: Stage, images: ImageSet) -> None:
    wanted = stage.steps("passes", "Epochs", EPOCHS, EPOCHS[-1], help="Passes over the training images")
    by_epoch = stage.job(train_each_strength, images).value or stage.wait("Starting to train")
    epoch = min(wanted, max(by_epoch))
    outcomes, (train, validation) = by_epoch[epoch], _splits(images)
    weak, middle, strong = outcomes
    is_good = middle.validation_accuracy > max(weak.validation_accuracy, strong.validation_accuracy)
    titles = "Weak", "Good" if is_good else "Medium", "Strong"

    stage.widen()
    columns = map(partial(_column, images.class_names), titles, STRENGTHS, outcomes)
    stage.figure(tag(".strengths", columns), width=66, height=28)
    trained, validated = len(images.train_labels[train]), len(images.train_labels[validation])
    words = f"After {counted(epoch, 'epoch')}, "
    if is_good and clearly_above(weak.train_accuracy, weak.validation_accuracy, validated):
        words += "weak regularization *overfits*: it learns the noise of its images. Strong *underfits*. "
        words += f"Between them, validation accuracy is best: *{percent(middle.validation_accuracy)}*."
    else:
        shares = [f"*{percent(outcome.validation_accuracy)}*" for outcome in outcomes]
        words += "validation accuracy is {} with weak, {} with medium and {} with strong".format(*shares)
        words += " regularization."
    stage.takeaway(sentence(words))
    stage.note(
        f"Regularization is a cost on large weights. All three learn from {counted(trained, 'image')} "
        f"and are validated on {validated:,}."
    )
    header = ["epoch", "regularization", "train_accuracy", "validation_accuracy"]
    table = [
        [passes, strength, outcome.train_accuracy, outcome.validation_accuracy]
        for passes, all_three in by_epoch.items()
        for strength, outcome in zip(STRENGTHS, all_three, strict=True)
    ]
    stage.export("Accuracies (CSV)", "regularization.csv", partial(write_csv, header, table))
    stage.program(_in_python, images, epoch)
    stage.explain(
        """Training lowers the loss plus a cost on large weights. The strength λ of that cost is a
        hyperparameter, so the validation images choose it. If λ is too small, single weights grow to fit
        single training images, and the templates are speckled. If it is too large, the templates keep
        little but the average color of a class.""",
        r"L = \frac1N \sum_i L_i + \frac{\lambda}{2} \sum_{c,p} W_{c,p}^2",
        *(
            rf"\lambda = {decimal(strength, 6)}: \quad \text{{validation }} {outcome.validation_accuracy:.3f}"
            for strength, outcome in zip(STRENGTHS, outcomes, strict=True)
        ),
        source=(loss_and_gradients,),
    )


def train_each_strength(images: ImageSet) -> Steps[dict[int, list[Outcome]]]:
    train, _ = _splits(images)
    X, y = images.train_images[train], images.train_labels[train]
    runs = [LinearClassifier(regularization=each, epochs=EPOCHS[-1]).steps(X, y) for each in STRENGTHS]
    by_epoch: dict[int, list[Outcome]] = {}
    for all_three in zip(*runs, strict=True):
        now = all_three[0]
        if now.epoch in EPOCHS:
            by_epoch = by_epoch | {int(now.epoch): [_outcome(images, run.snapshot()) for run in all_three]}
        yield now.step / now.steps, by_epoch


def _splits(images: ImageSet) -> tuple[slice, slice]:
    """The training rows to learn from, and those to validate on."""
    split = trainable_count(images)
    return slice(0, min(split, MOST_IMAGES)), slice(split, split + MOST_IMAGES)


def _outcome(images: ImageSet, model: LinearModel) -> Outcome:
    others = [images.class_names[label] not in FAVORITES for label in model.classes]
    rows = np.argsort(others, kind="stable")[:SHOWN]
    train, validation = (
        model.accuracy(images.train_images[part], images.train_labels[part]) for part in _splits(images)
    )
    return Outcome(model.classes[rows].tolist(), model.templates()[rows], train, validation)


def _column(names: tuple[str, ...], title: str, strength: float, outcome: Outcome) -> Markup:
    accuracies = stats(
        stat(percent(outcome.train_accuracy), "training"),
        stat(percent(outcome.validation_accuracy), "validation"),
    )
    return tag(
        ".strength",
        tag(".strength-title", bold(title), tag("span.muted", f" λ = {decimal(strength, 6)}")),
        sheet(template_tiles(outcome.templates, outcome.labels, names, 8.8)),
        accuracies,
    )


def _in_python(images: ImageSet, epoch: int) -> Lines:
    train, validation = (f"{part.start}:{part.stop}" for part in _splits(images))
    return program_on_images(
        images,
        "X, y = data.train_images, data.train_labels",
        f"train, validation = (X[{train}], y[{train}]), (X[{validation}], y[{validation}])",
        f"for strength in {STRENGTHS}:",
        f"    run = engine.LinearClassifier(regularization=strength, epochs={EPOCHS[-1]}).steps(*train)",
        f"    model = next(now.snapshot() for now in run if now.epoch == {epoch})",
        '    print("training", model.accuracy(*train), "validation", model.accuracy(*validation))',
    )
