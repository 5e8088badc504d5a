"""Every classifier of the lessons on the same test images, each with the line to remember it by."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from engine.images import BATCH_SIZE
from sources import ImageSet, shipped_convnet_weights, write_csv
from ui.lessons.beyond_pixels.descriptions import LEARNED, training_features
from ui.lessons.beyond_pixels.many_templates import UNITS, train_linear, train_two_layers
from ui.lessons.beyond_pixels.pieces import in_turn, meter, training_note
from ui.lessons.beyond_pixels.trick_rates import network_in_python, network_on, searched_count
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Job, Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_sets import choose_images, knn_on, program_on_images, sizes_up_to
from ui.widgets.markup import counted, percent

METRIC = "l1"
QUICK_COUNT = 1000
GUESSING, NEAREST, LINEAR = "Guessing", "Nearest neighbor", "Linear classifier"
TWO_LAYERS, CONVOLUTIONAL = "Two-layer network", "Convolutional network"
TO_REMEMBER = {
    GUESSING: "",
    NEAREST: "Pixel distance is not likeness",
    LINEAR: "One template a class",
    TWO_LAYERS: "Many templates a class",
    CONVOLUTIONAL: "Learned features, layer on layer",
}
IN_ORDER_OF_WORK = (LINEAR, TWO_LAYERS, CONVOLUTIONAL, NEAREST)  # the slowest comes last


class Tested(NamedTuple):
    answers: np.ndarray


def recap(stage: Stage) -> None:
    stage.widen()
    images = choose_images(stage)
    sizes = sizes_up_to(len(images.test_labels), [QUICK_COUNT])
    count = len(images.test_labels)
    if len(sizes) > 1:
        count = stage.steps("test-size", "Test images", sizes, QUICK_COUNT, help="How many are classified")
    labels, tested = images.test_labels[:count], counted(count, "test image")
    jobs = dict(zip(IN_ORDER_OF_WORK, in_turn(_jobs(stage, images, count)), strict=False))
    measured = {
        name: float(np.mean(job.value.answers[:count] == labels))
        for name, job in jobs.items()
        if job.done and job.value
    }
    measured[GUESSING] = 1 / len(images.class_names)
    accuracies = {name: measured[name] for name in TO_REMEMBER if name in measured}

    rows = [_row(name, accuracies.get(name), jobs.get(name)) for name in TO_REMEMBER]
    head = tag(".muted.heads", f"Accuracy on the same {tested}")
    stage.figure(tag(".recap", head, rows), width=62, height=27)

    words = "Each classifier is being scored on the same test images."
    if len(accuracies) == len(TO_REMEMBER):
        best = max(accuracies, key=accuracies.__getitem__)
        words = f"Of {tested}, guessing gets *{percent(accuracies[GUESSING])}* right on average, "
        winner = f"and the {best.lower()} *{percent(accuracies[best])}*."
        words += "and no classifier here does better." if best == GUESSING else winner
    stage.takeaway(sentence(words))
    _note_training(stage, images)
    table = list(accuracies.items())
    stage.export("Accuracies (CSV)", "recap.csv", partial(write_csv, ["classifier", "accuracy"], table))
    stage.program(_in_python, images, count)
    stage.explain(
        """Each classifier answers the same test images, which none of them learned from. A guess picks any
        class with equal chance. The nearest neighbor uses the L1 distance. The next three each bring one
        new idea: learned weights, a hidden layer, and small templates that slide over the image.""",
        r"\text{accuracy} = \frac{\text{right answers}}{\text{test images}}",
        *(rf"\text{{{name}}}: \quad {share:.3f}" for name, share in accuracies.items()),
    )


def _jobs(stage: Stage, images: ImageSet, count: int) -> Iterator[Job[Any]]:
    """The first two are those of Many templates, so a lecture has them ready."""
    yield stage.job(train_linear, images)
    yield stage.job(train_two_layers, images, UNITS[-1])
    yield stage.job(by_network, images, count)
    yield stage.job(by_nearest_neighbor, images, count)


def by_nearest_neighbor(images: ImageSet, count: int) -> Steps[Tested | None]:
    yield from _answer(images.test_images[:count], knn_on(images, METRIC).predict)


def by_network(images: ImageSet, count: int) -> Steps[Tested | None]:
    features = None
    if images.origin != CIFAR:
        for _, features in training_features(images, LEARNED, searched_count(images)):  # noqa: B007
            yield None, None
    yield from _answer(images.test_images[:count], network_on(images, features))


def _answer(queries: np.ndarray, predict: Callable[[np.ndarray], np.ndarray]) -> Steps[Tested | None]:
    answers = []
    for start in range(0, len(queries), BATCH_SIZE):
        answers.append(predict(queries[start : start + BATCH_SIZE]))
        yield start / len(queries), None
    yield 1.0, Tested(np.concatenate(answers))


def _row(name: str, accuracy: float | None, job: Job[Any] | None) -> Markup:
    result: Content = progress_bar(job.fraction if job else 0, "Working")
    if accuracy is not None:
        result = meter(accuracy), bold(percent(accuracy))
    return tag(".rung", tag("", bold(name), tag(".muted", TO_REMEMBER[name])), result)


def _note_training(stage: Stage, images: ImageSet) -> None:
    """The hall must know, too, if the last row did not learn from the same images."""
    trained_on = shipped_convnet_weights().figures["train_count"]
    if images.origin != CIFAR:
        stage.disclose("Last row: k-NN on features from CIFAR-10.")
    elif len(images.train_labels) < trained_on:
        stage.disclose(f"Only the last learned from {trained_on:,} images.")
    others = f"The others learn from {counted(len(images.train_labels), 'image')}."
    stage.note(f"{training_note(images, 'The convolutional network')} {others}")


def _in_python(images: ImageSet, count: int) -> Lines:
    return program_on_images(
        images,
        "import numpy as np",
        "X, y = data.train_images, data.train_labels",
        f'nearest = engine.KNearestNeighbors(1, "{METRIC}").train(X, y).predict',
        "linear = engine.LinearClassifier().train(X, y).predict",
        f"two_layers = engine.TwoLayerNetwork(units={UNITS[-1]}).train(X, y).predict",
        network_in_python(images),
        "for predict in (nearest, linear, two_layers, network):",
        f"    print(np.mean(predict(data.test_images[:{count}]) == data.test_labels[:{count}]))",
    )
