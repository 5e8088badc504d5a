"""All three classifiers on many test images, with results that grow as the search goes on."""

from functools import partial

import numpy as np
from markupsafe import Markup

from engine.evaluation import commonest_mistake, confusion_matrix
from engine.voting import vote
from sources import write_csv
from ui.lessons.cifar_predictions.classifiers import (
    KNN,
    LINEAR,
    NEAREST,
    Setup,
    choose_setup,
    linear_answers,
    note_training_sizes,
)
from ui.lessons.cifar_predictions.confusion import confusion_explorer
from ui.lessons.cifar_predictions.in_python import evaluation_in_python
from ui.lessons.cifar_predictions.neighbor_table import ALL_CLASSES, NeighborTable, search_test_images
from ui.runtime.html import Content, aria, bold, progress_bar, sentence, setter, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.stage import Stage
from ui.widgets.image_sets import sizes_up_to
from ui.widgets.markup import class_name, counted, duration, percent, share_formula

TEST_SIZES = (500, 1000, 2000, 5000)
ASSIGNMENT: dict[str, str | int] = {"metric": "l2", "train-size": 5000, "test-size": 500, "ties": "lowest"}
KS_COMPARED = (1, 3, 5, 10, 20)


def evaluate(stage: Stage) -> None:
    setup, count = _choose_evaluation(stage)
    images = setup.images
    shown = stage.option("classifier", (NEAREST, KNN, LINEAR), KNN)
    linear, linear_seconds = linear_answers(stage, images)
    table = stage.job(search_test_images, images, setup.metric, setup.train_size, count, ALL_CLASSES).value
    if table is None:
        stage.wait(f"Searching {setup.train_size:,} images by the {setup.metric.upper()} distance")
    done = len(table.numbers)
    truth = images.test_labels[:done]
    answers = {NEAREST: setup.answers(table, 1), KNN: setup.answers(table, setup.k), LINEAR: linear[:done]}
    matrix = confusion_matrix(truth, answers[shown], len(images.class_names))

    times = {
        NEAREST: "searched ahead" if stage.timed_elsewhere else f"{duration(table.seconds.mean())} an image",
        KNN: "shares 1-NN’s search",
        LINEAR: f"{duration(linear_seconds)} an image",
    }
    cards = [_card(setup, name, answers[name] == truth, times[name], name == shown) for name in answers]
    explorer = confusion_explorer(stage, images, matrix, answers[shown])
    stage.figure(tag(".cifar-predictions-scores", cards), explorer, height=35)
    progress = progress_bar(done / count, f"Searched {done:,} of {count:,} test images")
    stage.readout(progress if done < count else _every_k(setup, table, truth))
    stage.takeaway(_verdict(setup, shown, matrix, count))
    note_training_sizes(stage, setup, shipped=images.origin == CIFAR)
    stage.explain(
        """Accuracy is the share of test images whose predicted class is the true one: the diagonal of the
        confusion matrix over its total. Each row holds one true class, so its diagonal cell over the row's
        total is that class's accuracy.

        Each image is searched once, and every k is a new vote on the same neighbors. Do not pick k from
        these figures: that is what a validation split is for.""",
        rf"\text{{accuracy}} = {share_formula(matrix.trace(), done, digits=4)}",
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
    count = stage.steps("test-size", "Test images", stops, stops[0], help="How many are classified")
    help = "CS231n assignment 1: L2, 5,000 training images, 500 test images, ties to the lowest label"
    too_few = len(setup.images.train_labels) < 5000 or stops[-1] < 500
    stage.button("assignment", "Use the assignment’s setting", help=help, disabled=too_few)
    if setup.images.origin == CIFAR and all(stage.value(name) == ASSIGNMENT[name] for name in ASSIGNMENT):
        stage.note("This is the setting of CS231n’s first assignment.")
    return setup, count


def _card(setup: Setup, classifier: str, correct: np.ndarray, time: str, chosen: bool) -> Markup:
    content = [
        tag("span.value", percent(correct.mean())),
        tag("span", bold(setup.title(classifier)), tag("span.muted", time)),
        tag("span.muted.count", f"{correct.sum():,} of {counted(len(correct), 'test image')}"),
    ]
    opens, help = {"classifier": classifier, "cell-page": 0}, "Show this classifier’s confusion matrix"
    return setter(".cifar-predictions-score", opens, content, aria_pressed=aria(chosen), title=help)


def _every_k(setup: Setup, table: NeighborTable, truth: np.ndarray) -> Content:
    columns = []
    for k in filter(lambda k: k <= setup.train_size, KS_COMPARED):
        content = tag("span.muted", f"k = {k}"), bold(f"{np.sum(setup.answers(table, k) == truth):,}")
        columns.append(setter("", {"k": k}, content, aria_pressed=aria(k == setup.k), title="Use this k"))
    return tag(".muted", f"Right, of {counted(len(truth), 'test image')}"), tag(
        ".cifar-predictions-ks", columns
    )


def _verdict(setup: Setup, classifier: str, matrix: np.ndarray, count: int) -> Content:
    names, done = setup.images.class_names, int(matrix.sum())
    who = {NEAREST: "1-NN", KNN: f"{setup.k}-NN", LINEAR: "the linear classifier"}[classifier]
    words = f"On {counted(done, 'test image')}{' so far' if done < count else ''}, {who} gets "
    words += f"*{percent(matrix.trace() / done)}* right (guessing: {percent(1 / len(names), 0)})"
    true, said = commonest_mistake(matrix)
    if matrix.trace() < done:
        mistakes = matrix[~np.eye(len(names), dtype=bool)]
        alone = np.sum(mistakes == mistakes.max()) == 1
        how = "most often it mistakes" if alone else "no mistake is more common than taking"
        words += f"; {how} *$true* for *$said* ({counted(matrix[true, said], 'time')})"
    return sentence(f"{words}.", true=class_name(true, names), said=class_name(said, names))


def _answers_csv(setup: Setup, truth: np.ndarray, answers: dict[str, np.ndarray]) -> bytes:
    names = setup.images.class_names
    labels = np.column_stack([truth, *answers.values()])
    rows = ([number, *(names[label] for label in row)] for number, row in enumerate(labels))
    return write_csv(["test image", "true class", *map(setup.title, answers)], rows)


def _matrix_csv(setup: Setup, matrix: np.ndarray) -> bytes:
    names = setup.images.class_names
    rows = ([name, *row] for name, row in zip(names, matrix.tolist(), strict=True))
    return write_csv(["true class", *(f"predicted {name}" for name in names)], rows)
