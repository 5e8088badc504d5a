"""Test images to pick from: all of them, one class, or one classifier's mistakes."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from ui.lessons.cifar_predictions.classifiers import (
    KNN,
    LINEAR,
    NEAREST,
    Setup,
    keep_searching,
    linear_answers,
    ready_table,
)
from ui.lessons.cifar_predictions.pieces import page_of, pager, test_thumbnail
from ui.runtime.html import bold, progress_bar, tag
from ui.runtime.stage import Stage

PAGE_SIZE = 32
ALL_CLASSES = -1
FILTERS = {
    "all": "Test images",
    NEAREST: "1-NN’s mistakes",
    KNN: "k-NN’s mistakes",
    LINEAR: "Linear’s mistakes",
}


@dataclass(frozen=True, eq=False)
class Gallery:
    title: str
    numbers: np.ndarray  # the test images that pass the filter, as far as they are known
    complete: bool
    page_setting: str
    page: int


def choose_gallery(stage: Stage, setup: Setup) -> Gallery:
    images = setup.images
    classes = {ALL_CLASSES: "All classes"} | dict(enumerate(images.class_names))
    wanted = stage.select("gallery", "Gallery", FILTERS, help="Show only what one classifier gets wrong")
    label = stage.select("class", "Class", classes, help="Show only the test images of one class")
    setting = f"page.{wanted}.{label}"  # each filter keeps its own place
    page = stage.number(setting, 0, len(images.test_labels) // PAGE_SIZE, 0)

    numbers = np.flatnonzero((images.test_labels == label) | (label == ALL_CLASSES))
    complete = True
    if wanted == LINEAR:
        numbers = numbers[linear_answers(stage, images)[0][numbers] != images.test_labels[numbers]]
    elif wanted != "all":
        k = 1 if wanted == NEAREST else setup.k
        numbers, complete = _knn_mistakes(stage, setup, k, numbers, (page + 1) * PAGE_SIZE)
    title = FILTERS[wanted] + ("" if label == ALL_CLASSES else f": {classes[label]}")
    return Gallery(title, numbers, complete, setting, page)


def gallery_strip(gallery: Gallery, setup: Setup, chosen: int) -> Markup:
    numbers, page = gallery.numbers.tolist(), gallery.page
    if gallery.complete:
        page, shown = page_of(numbers, page, PAGE_SIZE)
    else:
        shown = numbers[page * PAGE_SIZE :][:PAGE_SIZE]
    searching = not gallery.complete and len(shown) < PAGE_SIZE
    more = len(numbers) > (page + 1) * PAGE_SIZE or not (gallery.complete or searching)
    hint = "Click one to classify it" if shown else "There are none."
    status = progress_bar(len(shown) / PAGE_SIZE, "Looking for mistakes") if searching else hint
    return tag(
        ".predictions-gallery",
        tag("header", bold(gallery.title), tag(".muted", status), pager(gallery.page_setting, page, more)),
        tag(".predictions-thumbs", [test_thumbnail(setup.images, n, 3.25, n == chosen) for n in shown]),
    )


def _knn_mistakes(
    stage: Stage, setup: Setup, k: int, numbers: np.ndarray, needed: int
) -> tuple[np.ndarray, bool]:
    """Search only as far as it takes to fill the page."""
    table = ready_table(stage, setup)

    def so_far() -> tuple[np.ndarray, int]:
        ready = table.ready(numbers)
        return ready[table.answers(ready, k, setup.ties) != setup.images.test_labels[ready]], len(ready)

    mistakes, searched = so_far()
    if len(mistakes) < needed and searched < len(numbers):
        step = 2 * PAGE_SIZE  # ending on its multiples, each poll asks for the same job
        keep_searching(stage, table, tuple(numbers[: max(needed, (searched // step + 1) * step)].tolist()))
        mistakes, searched = so_far()
    if len(mistakes) < needed and searched < len(numbers):
        stage.again()
    return mistakes, searched == len(numbers)
