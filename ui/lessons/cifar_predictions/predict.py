"""One image, and what 1-NN, k-NN and the linear classifier make of it."""

import time
from collections.abc import Sequence
from functools import partial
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
    KNN,
    Setup,
    choose_setup,
    neighbors_of,
    note_training_sizes,
)
from ui.lessons.cifar_predictions.gallery import choose_gallery, gallery_strip
from ui.lessons.cifar_predictions.in_python import prediction_in_python
from ui.lessons.cifar_predictions.pieces import neighbor_thumbnail
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR, OWN
from ui.runtime.stage import NotReady, Stage
from ui.widgets.image_choice import OWN_PHOTO, ChosenImage, choose_image
from ui.widgets.image_search import Neighbors
from ui.widgets.image_sets import ready_linear, shipped_model
from ui.widgets.markup import class_bars, class_name, duration, picture, png_bytes, signed, tally

HEIGHT, IMAGE_WIDTH = 35, 9.2
NAMED_NEIGHBORS = 6  # more than these leave room for a marker only
VERDICTS = (  # by how many are right
    "No classifier finds the *$truth*: $said",
    "One of the three finds the *$truth*: $said",
    "Two of the three find the *$truth*: $said",
    "All three classifiers say *$truth*, and they are right.",
)


class Scores(NamedTuple):
    model: LinearModel
    names: Sequence[str]
    values: np.ndarray
    seconds: float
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
    image = choose_image(stage, images, among=gallery.numbers)
    found = neighbors_of(stage, setup, image)
    if _photo_for_cifar_weights(stage):
        scores = _score(shipped_model(), CIFAR_NAMES, image)
    else:
        scores = _score(ready_linear(stage, images), images.class_names, image)

    classes = images.train_labels[found.rows[: setup.k]]
    voted = int(vote(classes[None], len(images.class_names), setup.ties)[0])
    cards = [
        _image_card(image, images.class_names),
        _nearest_card(setup, found, image),
        _vote_card(setup, found, image, voted),
        _linear_card(scores, image),
    ]
    stage.figure(
        tag(".cifar-predictions-cards", cards), gallery_strip(gallery, setup, image.number), height=HEIGHT
    )
    stage.takeaway(_verdict(setup, image, int(classes[0]), voted, scores))
    if scores.model is shipped_model() and images.origin != CIFAR:
        stage.note("1-NN and k-NN search those drawings; the linear classifier has real CIFAR-10 weights.")
    note_training_sizes(stage, setup, shipped=images.origin == CIFAR or _photo_for_cifar_weights(stage))
    _explain(stage, setup, found, scores, voted)
    stage.export("Neighbors (CSV)", "neighbors.csv", partial(_neighbors_csv, setup, found))
    rows = list(zip(scores.names, scores.values.tolist(), strict=True))
    stage.export("Class scores (CSV)", "scores.csv", partial(write_csv, ["class", "score"], rows))
    stage.export("Image (PNG)", "image.png", partial(png_bytes, image.pixels))
    stage.program(prediction_in_python, setup, image, scores.model)


def _photo_for_cifar_weights(stage: Stage) -> bool:
    """Weights learned from drawings say little about a photo, so only a visitor's own set replaces them."""
    wanted = stage.photo is not None and stage.stored("image") == OWN_PHOTO
    return wanted and stage.value("images") != OWN


def _answer_photo_meanwhile(stage: Stage) -> None:
    """The shipped weights need no training images, so they do not wait for them."""
    if (photo := stage.photo) and _photo_for_cifar_weights(stage):
        image = ChosenImage(photo.image, OWN_PHOTO, None, photo)
        scores = _score(shipped_model(), CIFAR_NAMES, image)
        waiting = tag(
            ".cifar-predictions-card.waiting-for-neighbors", progress_bar(None, "Getting k-NN ready")
        )
        cards = [_image_card(image, ()), waiting, _linear_card(scores, image)]
        stage.figure(tag(".cifar-predictions-cards", cards), tag(".cifar-predictions-gallery"), height=HEIGHT)
        answer = bold(class_name(scores.winner, scores.names))
        stage.takeaway("The linear classifier, trained on CIFAR-10, calls your photo ", answer, ".")


def _score(model: LinearModel, names: Sequence[str], image: ChosenImage) -> Scores:
    start = time.perf_counter()
    values = model.scores(image.pixels[None])[0]
    return Scores(model, names, values, time.perf_counter() - start, int(values.argmax()))


def _image_card(image: ChosenImage, names: Sequence[str]) -> Markup:
    shown = picture(image.pixels, f"{image.title}, 32 by 32 pixels", IMAGE_WIDTH)
    truth, body = None, [shown]
    if image.label is not None:
        truth = tag(".cifar-predictions-answer", class_name(image.label, names))
        body += [tag(".muted", "Its true label is above. The classifiers see only the pixels.")]
    if image.photo:
        height, width = image.photo.preview.shape[:2]
        step = 1 + max(height, width) // 300  # it travels with every repaint, so keep it light
        preview = image.photo.preview[::step, ::step]
        original = picture(preview, "Your photo, as taken", IMAGE_WIDTH * min(width / height, 1))
        body += [
            tag(".muted", "32 × 32"),
            tag(".cifar-predictions-original", original),
            tag(".muted", "Original"),
        ]
    return tag(
        ".cifar-predictions-card.plain", tag("h3", image.title), truth, tag(".cifar-predictions-body", body)
    )


def _thumbnail_width(k: int) -> float:
    """As large as lets k of them fit the card."""
    return 5.5 if k <= 3 else 5.1 if k <= NAMED_NEIGHBORS else 4.1 if k <= 8 else 3.35 if k <= 15 else 2.55


def _card(
    title: str, answer: int, names: Sequence[str], image: ChosenImage, body: Content, timing: str
) -> Markup:
    outcome = "right" if answer == image.label else "wrong"
    return tag(
        ".cifar-predictions-card",
        tag("h3", title, None if image.label is None else tag(f"span.cifar-predictions-{outcome}", outcome)),
        tag(".cifar-predictions-answer", class_name(answer, names)),
        tag(".cifar-predictions-body", body),
        tag("footer.muted", timing),
    )


def _nearest_card(setup: Setup, found: Neighbors, image: ChosenImage) -> Markup:
    images, row = setup.images, found.rows[0]
    body = [
        neighbor_thumbnail(images, row, 1, IMAGE_WIDTH),
        tag("", f"{setup.metric.upper()} = ", bold(f"{found.distances[0]:,.0f}")),
        tag(".muted", f"The nearest of {setup.train_size:,}. Click it for the arithmetic."),
    ]
    answer = images.train_labels[row]
    return _card("1-NN", answer, images.class_names, image, body, f"Search: {duration(found.seconds)}")


def _vote_card(setup: Setup, found: Neighbors, image: ChosenImage, voted: int) -> Markup:
    images, k = setup.images, setup.k
    classes = images.train_labels[found.rows[:k]]
    thumbnails = []
    for at, label in enumerate(classes):
        name = tag("span", images.class_names[label]) if k <= NAMED_NEIGHBORS else None
        caption = name, tag("span.muted", f"{found.distances[at]:,.0f}")
        thumbnails.append(neighbor_thumbnail(images, found.rows[at], at + 1, _thumbnail_width(k), caption))
    body = [
        tag(".cifar-predictions-neighbors", thumbnails, data_roomy=k <= NAMED_NEIGHBORS),
        tag(".cifar-predictions-tally", tally(classes, voted, images.class_names)),
    ]
    timing = f"{duration(found.seconds)}: one search serves 1-NN and k-NN"
    return _card(setup.title(KNN), voted, images.class_names, image, body, timing)


def _linear_card(scores: Scores, image: ChosenImage) -> Markup:
    bars = class_bars(scores.values, scores.names, signed, lead=scores.winner)
    title = "Linear, CIFAR-10 weights" if image.photo and scores.model is shipped_model() else "Linear"
    return _card(title, scores.winner, scores.names, image, bars, f"Class scores: {duration(scores.seconds)}")


def _verdict(setup: Setup, image: ChosenImage, nearest: int, voted: int, scores: Scores) -> Content:
    names = setup.images.class_names
    said = sentence(
        f"the nearest image says *$nearest*, the vote of {setup.k} says *$voted* "
        "and the linear classifier says *$linear*.",
        nearest=class_name(nearest, names),
        voted=class_name(voted, names),
        linear=class_name(scores.winner, scores.names),
    )
    if image.label is None:
        return "For your photo, ", said
    words = VERDICTS[[nearest, voted, scores.winner].count(image.label)]
    return sentence(words, truth=class_name(image.label, names), said=said)


def _explain(stage: Stage, setup: Setup, found: Neighbors, scores: Scores, voted: int) -> None:
    votes = np.count_nonzero(setup.images.train_labels[found.rows[: setup.k]] == voted)
    bias, best = scores.model.bias[scores.winner], scores.values[scores.winner]
    stage.explain(
        f"""k-NN keeps every training image and compares the test image with them. One search finds the
        {len(found.rows)} nearest, and serves 1-NN and every k. In a large set it skips images that
        provably cannot be among them, so it is quicker than the plain code here, with the same answers.

        The linear classifier keeps only its weights, and its highest score wins. Both times were measured
        on this image.""",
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
