"""How often the classifiers are right: a learning curve, or the confusion matrix behind one score."""

from dataclasses import replace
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
from ui.lessons.cifar_predictions.learning_curve import show_learning_curve
from ui.lessons.cifar_predictions.neighbor_table import ALL_CLASSES, search_test_images
from ui.runtime.html import Content, aria, bold, progress_bar, sentence, setter, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.stage import Stage
from ui.widgets.image_sets import sizes_up_to
from ui.widgets.markup import class_name, counted, percent, share_formula

TEST_SIZES = (500, 1000, 2000, 5000)


def evaluate(stage: Stage) -> None:
    setup = choose_setup(stage)
    images = setup.images
    stops = sizes_up_to(len(images.test_labels), TEST_SIZES)
    count = stage.steps("test-size", "Test images", stops, stops[0], help="How many are classified")
    names_a_cell = stage.stored("cell") is not None
    help = "Which classes are taken for which"
    unfolded = stage.toggle("matrix", "Confusion matrix", names_a_cell, help=help)
    shown = stage.option("classifier", (NEAREST, KNN, LINEAR), KNN)
    linear = linear_answers(stage, images)
    table = stage.job(search_test_images, images, setup.metric, setup.train_size, count, ALL_CLASSES).value
    if table is None:
        stage.wait(f"Searching {setup.train_size:,} images by the {setup.metric.upper()} distance")
    done = len(table.numbers)
    truth = images.test_labels[:done]
    answers = {NEAREST: setup.answers(table, 1), KNN: setup.answers(table, setup.k), LINEAR: linear[:done]}
    matrix = confusion_matrix(truth, answers[shown], len(images.class_names))

    cards = [_card(setup, name, answers[name] == truth, name == shown) for name in answers]
    progress = progress_bar(done / count, f"Searched {done:,} of {count:,} test images")
    stage.readout(tag(".cifar-predictions-scores", cards), progress if done < count else None)
    if unfolded:
        stage.figure(confusion_explorer(stage, images, matrix, answers[shown]), height=31)
    else:
        voters = replace(setup, k=1) if shown == NEAREST else setup
        level = float(matrix.trace() / done) if shown == LINEAR else None
        show_learning_curve(stage, voters, table, count, linear=level)
    stage.takeaway(_verdict(setup, shown, matrix, count, unfolded))
    note_training_sizes(stage, setup, shipped=images.origin == CIFAR)
    stage.explain(
        """Accuracy is the share of test images whose predicted class is the true one. A learning curve shows
        it for larger and larger training sets, on the same test images. In the confusion matrix each row
        holds one true class, and the right answers lie on the diagonal.

        Do not pick k from these figures: that is what a validation set is for.""",
        rf"\text{{accuracy}} = {share_formula(matrix.trace(), done, digits=4)}",
        source=(vote, confusion_matrix),
    )
    stage.export("Predictions (CSV)", "predictions.csv", partial(_answers_csv, setup, truth, answers))
    stage.export("Confusion matrix (CSV)", "confusion.csv", partial(_matrix_csv, setup, matrix))
    stage.program(evaluation_in_python, setup, count)


def _card(setup: Setup, classifier: str, correct: np.ndarray, chosen: bool) -> Markup:
    content = [
        bold(setup.title(classifier)),
        tag("span.muted", f"{correct.sum():,} of {len(correct):,}"),
        tag("span.value", percent(correct.mean())),
    ]
    opens = {"classifier": classifier, "cell-page": 0}
    return setter("", opens, content, aria_pressed=aria(chosen), title="Show this classifier")


def _verdict(setup: Setup, classifier: str, matrix: np.ndarray, count: int, name_mistake: bool) -> Content:
    names, done = setup.images.class_names, int(matrix.sum())
    who = {NEAREST: "1-NN", KNN: f"{setup.k}-NN", LINEAR: "the linear classifier"}[classifier]
    words = f"On {counted(done, 'test image')}{' so far' if done < count else ''}, {who} gets "
    words += f"*{percent(matrix.trace() / done)}* right (guessing: {percent(1 / len(names), 0)})"
    true, said = commonest_mistake(matrix)
    if name_mistake and matrix.trace() < done:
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
