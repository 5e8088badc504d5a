"""One image, its nearest neighbors and their vote. The linear classifier's scores are beside them."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine import LinearModel
from engine.losses import linear_scores
from engine.plain import NearestNeighbor, plain_knn
from engine.voting import vote
from sources import write_csv
from sources.cifar10.loading import CLASS_NAMES as CIFAR_NAMES
from ui.lessons.cifar_predictions.classifiers import (
    Setup,
    choose_query,
    choose_setup,
    neighbors_of,
    note_training_sizes,
)
from ui.lessons.cifar_predictions.gallery import choose_gallery, gallery_strip
from ui.lessons.cifar_predictions.in_python import prediction_in_python
from ui.lessons.cifar_predictions.pieces import neighbor_thumbnail, outcome
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR, OWN
from ui.runtime.stage import NotReady, Stage
from ui.widgets.image_choice import OWN_PHOTO, ChosenImage
from ui.widgets.image_search import Neighbors
from ui.widgets.image_sets import ready_linear, shipped_model
from ui.widgets.markup import class_bars, class_name, picture, png_bytes, signed, tally

QUERY_WIDTH, LARGEST_NEIGHBOR, GAP = 12, 12, 0.5  # in em


class Room(NamedTuple):
    """For the neighbors, in em."""

    across: float
    down: float
    caption: float


class Scores(NamedTuple):
    model: LinearModel
    names: Sequence[str]
    values: np.ndarray
    winner: int


def predict(stage: Stage) -> None:
    try:
        _compare(stage)
    except NotReady:
        _answer_photo_meanwhile(stage)
        raise


def _compare(stage: Stage) -> None:
    setup = choose_setup(stage)
    images = setup.images
    gallery = choose_gallery(stage, setup)
    image = choose_query(stage, images, among=gallery.numbers)
    found = neighbors_of(stage, setup, image)
    if _photo_for_cifar_weights(stage):
        scores = _score(shipped_model(), CIFAR_NAMES, image)
    else:
        scores = _score(ready_linear(stage, images), images.class_names, image)

    classes = images.train_labels[found.rows[: setup.k]]
    voted = int(vote(classes[None], len(images.class_names), setup.ties)[0])
    browsing = stage.keeps("gallery")
    room = Room(43, 18.5, caption=2.2) if browsing else Room(32.5, 26, caption=1.3)
    shown = _query(image, images.class_names), _neighbors(setup, found, image, voted, room)
    strip = gallery_strip(gallery, setup, image.number) if browsing else None
    size = {"width": 56, "height": 35} if browsing else {"width": 45.5, "height": 31}
    stage.figure(tag(".cifar-predictions-vote", shown), strip, **size)
    stage.readout(_linear_scores(scores, image))
    stage.takeaway(_verdict(setup, image, int(classes[0]), voted))
    if image.label is not None and setup.train_size == len(images.train_labels):
        nearest_is_wrong = classes[0] != image.label
        stage.goal("vote-mends", nearest_is_wrong and voted == image.label)
        stage.goal("all-agree-wrongly", nearest_is_wrong and setup.k >= 3 and len(set(classes)) == 1)
    _note_what_linear_learned(stage, setup)
    _explain(stage, setup, found, scores, voted)
    stage.export("Neighbors (CSV)", "neighbors.csv", partial(_neighbors_csv, setup, found))
    rows = list(zip(scores.names, scores.values.tolist(), strict=True))
    stage.export("Class scores (CSV)", "scores.csv", partial(write_csv, ["class", "score"], rows))
    stage.export("Image (PNG)", "image.png", partial(png_bytes, image.pixels))
    stage.program(prediction_in_python, setup, image, scores.model)


def _note_what_linear_learned(stage: Stage, setup: Setup) -> None:
    on_cifar, for_photo = setup.images.origin == CIFAR, _photo_for_cifar_weights(stage)
    if for_photo and not on_cifar:
        stage.note("1-NN and k-NN search those drawings; the linear classifier has real CIFAR-10 weights.")
    note_training_sizes(stage, setup, shipped=on_cifar or for_photo)


def _photo_for_cifar_weights(stage: Stage) -> bool:
    """Weights learned from drawings say little about a photo, so only a visitor's own set replaces them."""
    wanted = stage.photo is not None and stage.stored("image") == OWN_PHOTO
    return wanted and stage.value("images") != OWN


def _answer_photo_meanwhile(stage: Stage) -> None:
    """The shipped weights need no training images, so they do not wait for them."""
    if (photo := stage.photo) and _photo_for_cifar_weights(stage):
        image = ChosenImage(photo.image, OWN_PHOTO, None, photo)
        scores = _score(shipped_model(), CIFAR_NAMES, image)
        waiting = tag(".waiting", progress_bar(None, "Getting k-NN ready"))
        shown = tag(".cifar-predictions-vote", _query(image, ()), waiting)
        stage.figure(shown, tag(".cifar-predictions-gallery"), height=35)
        stage.readout(_linear_scores(scores, image))
        answer = bold(class_name(scores.winner, scores.names))
        stage.takeaway("The linear classifier, trained on CIFAR-10, calls your photo ", answer, ".")


def _score(model: LinearModel, names: Sequence[str], image: ChosenImage) -> Scores:
    values = model.scores(image.pixels[None])[0]
    return Scores(model, names, values, int(values.argmax()))


def _query(image: ChosenImage, names: Sequence[str]) -> Markup:
    under: Content = None
    if image.label is not None:
        under = tag(".cifar-predictions-answer", class_name(image.label, names))
    if image.photo:
        height, width = image.photo.preview.shape[:2]
        step = 1 + max(height, width) // 300  # it travels with every repaint, so keep it light
        preview = image.photo.preview[::step, ::step]
        original = picture(preview, "Your photo, as taken", min(8 * width / height, QUERY_WIDTH))
        under = tag(".cifar-predictions-original", original), tag(".muted", "Original")
    shown = picture(image.pixels, f"{image.title}, 32 by 32 pixels", QUERY_WIDTH)
    return tag(".column.cifar-predictions-query", tag("h3", image.title), shown, under)


def _neighbors(setup: Setup, found: Neighbors, image: ChosenImage, voted: int, room: Room) -> Markup:
    images, k = setup.images, setup.k
    classes = images.train_labels[found.rows[:k]]
    width, columns = _largest_fit(k, *room)
    thumbnails = []
    for at, label in enumerate(classes):
        name = tag("span", images.class_names[label], data_wins=bool(label == voted))
        caption = name, tag("span.muted.detail", f"{found.distances[at]:,.0f}")
        thumbnails.append(neighbor_thumbnail(images, found.rows[at], at + 1, width, caption))
    title = "Its nearest neighbor" if k == 1 else f"Its {k} nearest neighbors"
    answer = bold(class_name(voted, images.class_names))
    said = tally(classes, voted, images.class_names) if k > 1 else ("The answer: ", answer)
    return tag(
        ".column.cifar-predictions-voting",
        tag("h3", title, tag("span.muted.detail", f", with {setup.metric.upper()} distances")),
        tag(".cifar-predictions-neighbors", thumbnails, style=f"--columns:{columns};--side:{width}"),
        tag(".cifar-predictions-tally", said, " ", outcome(voted, image.label)),
    )


def _largest_fit(count: int, across: float, down: float, caption: float) -> tuple[float, int]:
    """The width and the number of columns at which so many pictures with their captions are largest."""

    def width(columns: int) -> float:
        return min(across / columns - GAP, down / ceil(count / columns) - caption - GAP, LARGEST_NEIGHBOR)

    columns = max((ceil(count / rows) for rows in range(1, count + 1)), key=width)
    return round(width(columns), 2), columns


def _linear_scores(scores: Scores, image: ChosenImage) -> Markup:
    title = "Linear, CIFAR-10 weights" if image.photo and scores.model is shipped_model() else "Linear"
    answer = bold(class_name(scores.winner, scores.names))
    return tag(
        ".cifar-predictions-linear",
        tag("p", f"{title}: ", answer, " ", outcome(scores.winner, image.label)),
        class_bars(scores.values, scores.names, signed, lead=scores.winner),
    )


def _verdict(setup: Setup, image: ChosenImage, nearest: int, voted: int) -> Content:
    names = setup.images.class_names
    said = "the nearest image says *$nearest*"
    if setup.k > 1:
        said += f", and the vote of {setup.k} says *$voted*"
    parts = {"nearest": class_name(nearest, names), "voted": class_name(voted, names)}
    if image.label is None:
        return sentence(f"For your photo, {said}.", **parts)
    return sentence(f"For this *$truth*, {said}.", truth=class_name(image.label, names), **parts)


def _explain(stage: Stage, setup: Setup, found: Neighbors, scores: Scores, voted: int) -> None:
    votes = np.count_nonzero(setup.images.train_labels[found.rows[: setup.k]] == voted)
    bias, best = scores.model.bias[scores.winner], scores.values[scores.winner]
    stage.explain(
        f"""k-NN keeps every training image and compares the test image with them. One search finds the
        {len(found.rows)} nearest, and serves 1-NN and every k. In a large set it skips images that
        provably cannot be among them, so it is quicker than the plain code here, with the same answers.

        The linear classifier keeps only its weights, and its highest score wins.""",
        rf"\min_i\, d_{setup.metric[1]}(x, x_i) = d_{setup.metric[1]}(x, x_{{{found.rows[0]}}})"
        rf" = {found.distances[0]:.0f}",
        rf"\text{{winning votes}} = {votes} \text{{ of }} {setup.k}",
        rf"\max_c\, w_c \cdot (x - \bar x) + b_c = {best - bias:.2f} {bias:+.2f} \approx {best:.2f}",
        source=(NearestNeighbor, plain_knn, linear_scores),
    )


def _neighbors_csv(setup: Setup, found: Neighbors) -> bytes:
    images = setup.images
    rows = [
        [rank + 1, row, images.class_names[images.train_labels[row]], float(found.distances[rank])]
        for rank, row in enumerate(found.rows[: setup.k].tolist())
    ]
    return write_csv(["rank", "training image", "class", f"{setup.metric.upper()} distance"], rows)
