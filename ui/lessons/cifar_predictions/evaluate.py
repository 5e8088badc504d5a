"""All three classifiers on many test images, with results that grow as the search goes on."""

from functools import partial

import numpy as np
from markupsafe import Markup

from engine.evaluation import commonest_mistake, confusion_matrix
from engine.voting import vote
from sources import write_csv
from ui.lessons.cifar_predictions.classifiers import (
    CLASSIFIERS,
    KNN,
    LINEAR,
    NEAREST,
    Setup,
    choose_setup,
    keep_searching,
    linear_answers,
    ready_table,
)
from ui.lessons.cifar_predictions.confusion import confusion_explorer
from ui.lessons.cifar_predictions.in_python import evaluation_in_python
from ui.lessons.cifar_predictions.neighbor_table import NeighborTable
from ui.lessons.cifar_predictions.pieces import duration
from ui.runtime.html import Content, aria, bold, html, progress_bar, setter, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.stage import Stage
from ui.widgets.image_sets import sizes_up_to
from ui.widgets.markup import class_name, counted, percent, share_formula

TEST_SIZES = (500, 1000, 2000, 5000)
ASSIGNMENT: dict[str, str | int] = {"metric": "l2", "train-size": 5000, "test-size": 500, "ties": "lowest"}
KS_COMPARED = (1, 3, 5, 10, 20)


def evaluate(stage: Stage) -> None:
    setup, count = _choose_evaluation(stage)
    images = setup.images
    shown = stage.option("classifier", CLASSIFIERS, KNN)
    table = ready_table(stage, setup)
    linear, linear_seconds = linear_answers(stage, images)
    numbers = _searched_so_far(stage, table, count)
    truth = images.test_labels[numbers]
    answers = {
        NEAREST: table.answers(numbers, 1, setup.ties),
        KNN: table.answers(numbers, setup.k, setup.ties),
        LINEAR: linear[numbers],
    }
    times = {
        NEAREST: f"{duration(table.seconds_each)} an image",
        KNN: "shares 1-NN’s search",
        LINEAR: f"{duration(linear_seconds)} an image",
    }
    cards = [_card(setup, name, answers[name] == truth, times[name], name == shown) for name in CLASSIFIERS]
    matrix = confusion_matrix(truth, answers[shown], len(images.class_names))
    stage.figure(
        tag(".predictions-scores", cards),
        confusion_explorer(stage, images, matrix, answers[shown]),
        height=35,
    )
    if len(numbers) < count:
        stage.readout(
            progress_bar(len(numbers) / count, f"Searched {len(numbers):,} of {count:,} test images")
        )
    else:
        stage.readout(_every_k(setup, table, numbers))
    stage.takeaway(_verdict(setup, shown, matrix, count))
    stage.explain(
        """Accuracy is the share of test images whose predicted class is the true one: the diagonal of the
        confusion matrix over its total. Each row holds one true class, so its diagonal cell over the row's
        total is that class's accuracy.

        Each image is searched once, and every k is a new vote on the same neighbors. Do not pick k from
        these figures: that is what a validation split is for.""",
        rf"\text{{accuracy}} = {share_formula(matrix.trace(), len(numbers), digits=4)}",
        source=(vote, confusion_matrix),
    )
    stage.export("Predictions (CSV)", "predictions.csv", partial(_answers_csv, setup, truth, answers))
    stage.export("Confusion matrix (CSV)", "confusion.csv", partial(_matrix_csv, setup, matrix))
    stage.program(evaluation_in_python, setup, count)


def _choose_evaluation(stage: Stage) -> tuple[Setup, int]:
    if stage.pressed("assignment"):
        for name, value in ASSIGNMENT.items():
            stage.set(name, value)
    setup = choose_setup(stage)
    stops = sizes_up_to(len(setup.images.test_labels), TEST_SIZES)
    count = stage.steps(
        "test-size", "Test images", stops, stops[0], help="The first this many are classified"
    )
    stage.button(
        "assignment", "Use the assignment’s setting",
        help="CS231n assignment 1: L2, 5,000 training images, 500 test images, ties to the lowest label",
    )  # fmt: skip
    if setup.images.origin == CIFAR and ASSIGNMENT.items() <= stage._shown.values.items():
        stage.note("This is the setting of CS231n’s first assignment.")
    return setup, count


def _searched_so_far(stage: Stage, table: NeighborTable, count: int) -> np.ndarray:
    """At least one test image, or the experiment ends here with a progress bar."""
    wanted = np.arange(count)
    if not len(table.ready(wanted)):
        stage.result("Searching for neighbors", table.fill, range(1))
    if len(table.ready(wanted)) < count:
        keep_searching(stage, table, range(count))
    return table.ready(wanted)


def _card(setup: Setup, classifier: str, correct: np.ndarray, time: str, chosen: bool) -> Markup:
    return setter(
        ".predictions-score", {"classifier": classifier, "cell-page": 0},
        tag("span.value", percent(correct.mean())),
        tag("span", bold(setup.title(classifier)), tag("span.muted", time)),
        tag("span.muted.count", f"{correct.sum():,} of {counted(len(correct), 'test image')}"),
        aria_pressed=aria(chosen), title="Show this classifier’s confusion matrix",
    )  # fmt: skip


def _every_k(setup: Setup, table: NeighborTable, numbers: np.ndarray) -> Content:
    truth = setup.images.test_labels[numbers]
    columns = [
        setter(
            "", {"k": k}, tag("span.muted", f"k = {k}"),
            bold(f"{np.sum(table.answers(numbers, k, setup.ties) == truth):,}"),
            aria_pressed=aria(k == setup.k), title="Use this k",
        )
        for k in KS_COMPARED
        if k <= table.depth
    ]  # fmt: skip
    return tag(".muted", f"Right, of {counted(len(numbers), 'test image')}"), tag(".predictions-ks", columns)


def _verdict(setup: Setup, classifier: str, matrix: np.ndarray, count: int) -> Content:
    names, done = setup.images.class_names, int(matrix.sum())
    who = {NEAREST: "1-NN", KNN: f"{setup.k}-NN", LINEAR: "the linear classifier"}[classifier]
    result = html(
        f"On {counted(done, 'test image')}{' so far' if done < count else ''}, {who} gets ",
        bold(percent(matrix.trace() / done)), f" right (guessing: {percent(1 / len(names), 0)})",
    )  # fmt: skip
    if matrix.trace() == done:
        return html(result, ".")
    true, predicted = commonest_mistake(matrix)
    return html(
        result, "; most often it mistakes ", bold(class_name(true, names)), " for ",
        bold(class_name(predicted, names)), f" ({counted(matrix[true, predicted], 'time')}).",
    )  # fmt: skip


def _answers_csv(setup: Setup, truth: np.ndarray, answers: dict[str, np.ndarray]) -> bytes:
    names = setup.images.class_names
    labels = np.column_stack([truth, *answers.values()])
    rows = ([number, *(names[label] for label in row)] for number, row in enumerate(labels))
    return write_csv(["test image", "true class", *map(setup.title, answers)], rows)


def _matrix_csv(setup: Setup, matrix: np.ndarray) -> bytes:
    names = setup.images.class_names
    rows = ([name, *row] for name, row in zip(names, matrix.tolist(), strict=True))
    return write_csv(["true class", *(f"predicted {name}" for name in names)], rows)
