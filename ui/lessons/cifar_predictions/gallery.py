"""Test images to pick from: all of them, one class, or one classifier's mistakes."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ui.lessons.cifar_predictions.classifiers import KNN, LINEAR, NEAREST, Setup, linear_answers
from ui.lessons.cifar_predictions.neighbor_table import ALL_CLASSES, numbers_of_class, search_test_images
from ui.lessons.cifar_predictions.pieces import page_of, pager, test_thumbnail
from ui.runtime.html import bold, progress_bar, tag
from ui.runtime.stage import Stage

PAGE_SIZE = 32
MISTAKES = {NEAREST: "1-NN’s mistakes", KNN: "k-NN’s mistakes", LINEAR: "Linear’s mistakes"}
FILTERS = {"all": "Test images", **MISTAKES}


class Gallery(NamedTuple):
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

    numbers, complete = numbers_of_class(images, label), True
    if wanted == LINEAR:
        numbers = numbers[linear_answers(stage, images)[numbers] != images.test_labels[numbers]]
    elif wanted in MISTAKES and len(numbers):
        k = 1 if wanted == NEAREST else setup.k
        numbers, complete = _knn_mistakes(stage, setup, k, label, (page + 1) * PAGE_SIZE)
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
        ".cifar-predictions-gallery",
        tag("header", bold(gallery.title), tag(".muted", status), pager(gallery.page_setting, page, more)),
        tag(".cifar-predictions-thumbs", [test_thumbnail(setup.images, n, 3.25, n == chosen) for n in shown]),
    )


def _knn_mistakes(stage: Stage, setup: Setup, k: int, label: int, needed: int) -> tuple[np.ndarray, bool]:
    """Search twice as far each time, until the page is full. Also says whether no image is left."""
    images, count, mistakes = setup.images, needed, np.arange(0)
    total = len(numbers_of_class(images, label))
    while True:
        count = min(2 * count, total)
        job = stage.job(search_test_images, images, setup.metric, setup.train_size, count, label)
        if table := job.value:
            mistakes = table.numbers[setup.answers(table, k) != images.test_labels[table.numbers]]
        searched = len(table.numbers) if table else 0
        if searched < count or searched == total or len(mistakes) >= needed:
            return mistakes, searched == total
