"""The slide's train and predict, stepped through on one image, with the values beside the running line."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.pixel_distance import absolute_difference
from engine.plain import NearestNeighbor
from sources import ImageSet
from ui.lessons.cifar_predictions.classifiers import choose_query
from ui.lessons.cifar_predictions.in_python import slide_in_python
from ui.lessons.cifar_predictions.listing import listing
from ui.lessons.cifar_predictions.pieces import outcome, patch_numbers
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage
from ui.widgets.image_search import ready_neighbors
from ui.widgets.image_sets import choose_images
from ui.widgets.markup import class_name, counted, picture

RUNNING = {  # how each step's lines begin
    "train": ("self.X =", "self.y ="),
    "differences": ("differences =",),
    "sum": ("distances.append",),
    "argmin": ("nearest =",),
    "label": ("labels.append",),
}
REMEMBERED, COMPARED = 10, 5  # training images on screen
PATCH = np.s_[12:16, 12:16, 0]  # the style sheet frames it


class Step(NamedTuple):
    values: Content
    words: Content
    formula: str


def code(stage: Stage) -> None:
    stage.widen()
    step = stage.choice("line", "Step", {name: name for name in RUNNING}, help="Which line is running")
    images = choose_images(stage)
    query = choose_query(stage, images)
    if step == "train":
        shown = _train(images)
    elif step == "differences":
        shown = _differences(images.train_images[0], query.pixels)
    elif step == "sum":
        shown = _sum(images, query.pixels)
    else:
        nearest = int(ready_neighbors(stage, images, "l1", query.pixels, 1).rows[0])
        shown = _argmin(images, query.pixels, nearest) if step == "argmin" else _label(images, query, nearest)

    stage.figure(
        tag(".row.cifar-predictions-code", listing(RUNNING[step]), tag(".column", shown.values)),
        width=67,
        height=23,
    )
    stage.takeaway(shown.words)
    stage.explain(
        """Each image is one row of 3,072 numbers. `train` keeps the rows and their labels. For each query,
        `predict` measures the L1 distance to every row, and returns the label of the nearest. The query is
        turned into floats first, because bytes cannot hold a negative difference.""",
        shown.formula,
        source=(NearestNeighbor,),
    )
    stage.program(slide_in_python, images, query)


def _train(images: ImageSet) -> Step:
    count, numbers = len(images.train_labels), images.train_images[0].size
    tiles = []
    for pixels, label in zip(images.train_images[:REMEMBERED], images.train_labels, strict=False):
        name = images.class_names[label]
        tiles.append(tag(".column", picture(pixels, name, 7), tag("span", name)))
    kept = tag("code", "self.X"), f": {count:,} × {numbers:,} numbers"
    more = tag(".muted", f"… and {count - REMEMBERED:,} more") if count > REMEMBERED else None
    return Step(
        [tag("p", kept), tag(".remembered", tiles), more],
        sentence(f"*train* computes nothing. It only remembers {counted(count, 'image')} and their labels."),
        rf"X: {count} \times {numbers}, \quad y: {count}",
    )


def _differences(example: np.ndarray, query: np.ndarray) -> Step:
    differences = absolute_difference(example, query)
    a, b, gap = (int(pixels[PATCH][0, 0]) for pixels in (example, query, differences))

    def column(name: str, pixels: np.ndarray) -> Markup:
        shown = tag(".framed", picture(pixels, name, 10.5))
        return tag(".column", tag("code", name), shown, patch_numbers(pixels[PATCH], pixels[PATCH]))

    columns = [
        column("example", example),
        tag(".cifar-predictions-sign", "−"),
        column("query", query),
        tag(".cifar-predictions-sign", "→"),
        column("differences", differences),
    ]
    return Step(
        [tag(".subtraction", columns), tag(".muted", "Red values inside the frame")],
        sentence(f"*predict* subtracts place by place, and drops the sign: |{a} − {b}| = *{gap}*."),
        rf"|x_p - q_p| = |{a} - {b}| = {gap}",
    )


def _sum(images: ImageSet, query: np.ndarray) -> Step:
    terms, last = absolute_difference(images.train_images[0], query).ravel(), len(images.train_labels) - 1
    first, total = " + ".join(map(str, terms[:3])), _distance(images, 0, query)
    table = _distances(images, query, {*range(min(COMPARED - 1, last)), last}, marked=0)
    return Step(
        [table, tag("p", f"{first} + … + {terms[-1]} = ", bold(f"{total:,}"))],
        sentence(f"The {terms.size:,} differences add up to *one L1 distance* for each training image."),
        rf"d_1 = \sum_p |x_p - q_p| = {first} + \cdots + {terms[-1]} = {total}",
    )


def _argmin(images: ImageSet, query: np.ndarray, nearest: int) -> Step:
    last, least = len(images.train_labels) - 1, _distance(images, nearest, query)
    table = _distances(images, query, {*range(min(COMPARED - 2, last)), nearest, last}, marked=nearest)
    return Step(
        [table, tag("p", tag("code", "nearest"), " = ", bold(f"{nearest:,}"))],
        sentence(f"The smallest distance is {least:,}. *argmin* returns its position: *{nearest:,}*."),
        rf"\arg\min_i\, d_1(x_i, q) = {nearest}, \quad d_1(x_{{{nearest}}}, q) = {least}",
    )


def _label(images: ImageSet, query: ChosenImage, nearest: int) -> Step:
    label, names = int(images.train_labels[nearest]), images.class_names
    answer = class_name(label, names)

    def column(name: str, pixels: np.ndarray, *under: Content) -> Markup:
        return tag(".column", tag("code", name), picture(pixels, name, 14), tag("p", under))

    truth = query.title if query.label is None else ("True label: ", class_name(query.label, names))
    pair = [
        column("query", query.pixels, truth),
        column(f"self.X[{nearest}]", images.train_images[nearest], "The nearest image"),
    ]
    returned = tag("code", f"self.y[{nearest}]"), " = ", bold(answer), " ", outcome(label, query.label)
    return Step(
        [tag(".row.pair", pair), tag("p", returned)],
        sentence("*predict* returns the label that is stored with the nearest image: *$name*.", name=answer),
        rf"\hat y = y_{{{nearest}}} = \text{{class }} {label}",
    )


def _distance(images: ImageSet, row: int, query: np.ndarray) -> int:
    return int(absolute_difference(images.train_images[row], query).sum())


def _distances(images: ImageSet, query: np.ndarray, rows: set[int], marked: int) -> Markup:
    """A column for each of these training images, with dots for those between them."""
    heads = ["position", *(tag("code", name) for name in ("example", "differences", "distances"))]
    columns = [tag(".heads", [tag("", head) for head in heads])]
    for row in sorted(rows):
        if row and row - 1 not in rows:
            columns.append(tag(".dots", tag("", "…")))
        example = images.train_images[row]
        cells = [
            tag("", f"{row:,}"),
            picture(example, f"Training image {row}", 5.1),
            picture(absolute_difference(example, query), "Its differences from the query", 5.1),
            bold(f"{_distance(images, row, query):,}"),
        ]
        columns.append(tag(".marked" if row == marked else "", cells))
    return tag(".distances", columns)
