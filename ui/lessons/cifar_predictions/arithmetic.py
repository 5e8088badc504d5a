"""The distance to one neighbor, worked out number by number."""

from functools import partial
from itertools import product

import numpy as np
from markupsafe import Markup

from engine.distances import DISTANCES
from engine.pixel_distance import absolute_difference, distance_terms
from sources import write_csv
from sources.images.image_set import IMAGE_SIDE
from ui.lessons.cifar_predictions.classifiers import Setup, choose_query, choose_setup, neighbors_of
from ui.lessons.cifar_predictions.in_python import distance_in_python
from ui.lessons.cifar_predictions.neighbor_table import MAX_K
from ui.lessons.cifar_predictions.pieces import neighbor_thumbnail, patch_numbers
from ui.runtime.html import Content, aria, bold, sentence, setter, tag
from ui.runtime.stage import Stage
from ui.widgets.markup import class_name, picture, png_bytes, stat
from ui.widgets.palette import METRIC_COLORS

PATCH = 4
CORNERS = list(product(range(0, IMAGE_SIDE, PATCH), repeat=2))  # the row and column where each patch begins
CHANNELS = {"red": "Red", "green": "Green", "blue": "Blue"}
WIDTH = 13.2


def arithmetic(stage: Stage) -> None:
    setup = choose_setup(stage, voting=False)
    images, metric = setup.images, setup.metric
    last = min(MAX_K, setup.train_size)
    rank = stage.slider("neighbor", "Neighbor", 1, last, 1, help="1 is the nearest training image")
    help = "Which 4 × 4 pixels are written out. You can also click an image."
    patch = stage.slider("patch", "Patch", 0, len(CORNERS) - 1, 27, show=_patch_text, help=help)
    channel = stage.choice("channel", "Channel", CHANNELS, help="Each pixel has three numbers")
    image = choose_query(stage, images)
    found = neighbors_of(stage, setup, image)

    row = found.rows[rank - 1]
    a, b, label = image.pixels, images.train_images[row], images.train_labels[row]
    difference, terms = absolute_difference(a, b), distance_terms(a, b, metric)
    top, left = CORNERS[patch]
    window = np.s_[top : top + PATCH, left : left + PATCH, list(CHANNELS).index(channel)]
    distance = float(found.distances[rank - 1])
    written = f"{distance:,.{0 if metric == 'l1' else 1}f}"
    truth = "32 × 32" if image.label is None else class_name(image.label, images.class_names)
    worked = "|a − b|" if metric == "l1" else "(a − b)²"
    total = sentence(f"{worked}, sum *{terms[window].sum():,}*")
    other, column = class_name(label, images.class_names), partial(_column, patch, window)
    columns = [
        column(image.title, truth, a, a, f"a: its {channel} values"),
        tag(".cifar-predictions-sign", "−"),
        column(f"Training image {row}", other, b, b, f"b: its {channel} values"),
        tag(".cifar-predictions-sign", "→"),
        column("Absolute difference", "black where they match", difference, terms, total),
        _sums(terms, metric, written),
    ]
    stage.figure(
        _neighbor_strip(setup, found.rows, rank), tag(".cifar-predictions-worked", columns), width=57
    )

    by_patch = terms[..., window[-1]].reshape(-1, PATCH, IMAGE_SIDE // PATCH, PATCH).sum(axis=(1, 3))
    stage.goal("most-unlike-patch", channel == "red" and terms[window].sum() == by_patch.max() > 0)

    pair = "one *$other* and another" if image.label == label else "the *$own* and this *$other*"
    pair = "your photo and this *$other*" if image.photo else pair
    words = f"{a.size:,} subtractions give {metric.upper()} = *{written}* between {pair}."
    moral = "The sum compares colors, place by place, and knows nothing of objects."
    stage.takeaway(sentence(f"{words} {moral}", own=truth, other=other))
    _explain(stage, a[window][0], b[window][0], terms, metric, distance)
    stage.export("Every difference (CSV)", "differences.csv", partial(_terms_csv, a, b, terms, worked))
    stage.export("Difference image (PNG)", "difference.png", partial(png_bytes, difference))
    stage.program(distance_in_python, setup, image, row)


def _patch_text(patch: int) -> str:
    return "row {}, column {}".format(*CORNERS[patch])


def _neighbor_strip(setup: Setup, rows: np.ndarray, rank: int) -> Markup:
    shown = [
        neighbor_thumbnail(setup.images, row, at, 2.35, chosen=at == rank) for at, row in enumerate(rows, 1)
    ]
    return tag(
        ".cifar-predictions-strip.detail",
        tag("span.muted", "Nearest first"),
        tag(".cifar-predictions-thumbs", shown),
    )


def _column(
    patch: int, window: tuple, title: str, under: Content, pixels: np.ndarray, values: np.ndarray, note: str
) -> Markup:
    """An image, over the values of one patch, each on the gray of its pixel."""
    # The Patch slider does the same for the keyboard, which is spared these 64 stops.
    patches = [
        setter("", {"patch": at}, tabindex=-1, aria_pressed=aria(at == patch)) for at in range(len(CORNERS))
    ]
    shown = tag(
        ".cifar-predictions-patched", picture(pixels, title, WIDTH), tag("", patches, aria_hidden="true")
    )
    cells = patch_numbers(values[window], pixels[window])
    return tag(".column", tag("h3", title), tag(".muted", under), shown, cells, tag("", note))


def _sums(terms: np.ndarray, metric: str, distance: str) -> Markup:
    lines = [
        tag("", tag("span.muted", channel), f"{'+ ' if place else ''}{total:,}")
        for place, (channel, total) in enumerate(zip(CHANNELS, terms.sum(axis=(0, 1)), strict=True))
    ]
    lines.append(tag(".total", tag("span.muted", "sum"), bold(f"{terms.sum():,}")))
    result = stat(distance, "L1: the sum" if metric == "l1" else "L2: its square root", METRIC_COLORS[metric])
    return tag(".cifar-predictions-sums", tag("h3", "Add every patch"), lines, result)


def _explain(
    stage: Stage, a: np.ndarray, b: np.ndarray, terms: np.ndarray, metric: str, distance: float
) -> None:
    term = "|{} - {}|" if metric == "l1" else "({} - {})^2"
    series = r"\cdots + " + " + ".join(map(term.format, a[:2], b[:2])) + r" + \cdots"
    whole = term.format("a_p", "b_p")
    formulas = [rf"d_1 = \sum_p {whole}", f"= {series} = {terms.sum()}"]
    if metric == "l2":
        result = rf"= \sqrt{{{terms.sum()}}} = {distance:.1f}"
        formulas = [rf"d_2 = \sqrt{{\sum_p {whole}}}", rf"= \sqrt{{{series}}}", result]
    stage.explain(
        """An image is 32 × 32 × 3 numbers from 0 to 255. The distance subtracts one image from the other,
        place by place. L1 adds the sizes of the differences; L2 adds their squares and takes the root,
        so a few large differences count for more. The terms written out begin the patch on screen.""",
        *formulas,
        source=(DISTANCES[metric],),
    )


def _terms_csv(a: np.ndarray, b: np.ndarray, terms: np.ndarray, worked: str) -> bytes:
    channels = list(CHANNELS)
    rows = ([*at[:2], channels[at[2]], int(a[at]), int(b[at]), int(terms[at])] for at in np.ndindex(a.shape))
    return write_csv(["row", "column", "channel", "a", "b", worked], rows)
