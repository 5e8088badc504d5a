"""The distance to one neighbor, worked out number by number."""

from functools import partial

import numpy as np
from markupsafe import Markup

from engine.distances import DISTANCES
from engine.pixel_distance import absolute_difference, distance_terms
from sources import write_csv
from sources.images.image_set import IMAGE_SIDE
from ui.lessons.cifar_predictions.classifiers import Neighbors, Setup, choose_setup, neighbors_of, ready_table
from ui.lessons.cifar_predictions.in_python import distance_in_python
from ui.lessons.cifar_predictions.neighbor_table import MAX_K
from ui.lessons.cifar_predictions.pieces import neighbor_thumbnail
from ui.runtime.html import Content, aria, bold, html, setter, tag
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image
from ui.widgets.markup import class_name, on_gray, picture, png_bytes, stat
from ui.widgets.palette import METRIC_COLORS

PATCH = 4
PATCHES_ACROSS = IMAGE_SIDE // PATCH
CHANNELS = {"red": "Red", "green": "Green", "blue": "Blue"}
WIDTH = 13.2


def arithmetic(stage: Stage) -> None:
    setup = choose_setup(stage, voting=False)
    images, metric = setup.images, setup.metric
    rank = stage.slider(
        "neighbor", "Neighbor", 1, min(MAX_K, setup.train_size), 1, help="1 is the nearest training image"
    )
    patch = stage.slider(
        "patch", "Patch", 0, PATCHES_ACROSS**2 - 1, 27, show=_patch_text,
        help="Which 4 × 4 pixels are written out. You can also click an image.",
    )  # fmt: skip
    channel = stage.choice("channel", "Channel", CHANNELS, help="Each pixel has three numbers")
    image = choose_image(stage, images)
    found = neighbors_of(stage, ready_table(stage, setup), image)

    row = found.rows[rank - 1]
    a, b, label = image.pixels, images.train_images[row], images.train_labels[row]
    difference, terms = absolute_difference(a, b), distance_terms(a, b, metric)
    top, left = _corner(patch)
    window = np.s_[top : top + PATCH, left : left + PATCH, list(CHANNELS).index(channel)]
    distance = float(found.distances[rank - 1])
    truth = "32 × 32" if image.label is None else class_name(image.label, images.class_names)
    worked = "|a − b|" if metric == "l1" else "(a − b)²"
    columns = [
        _column(image.title, truth, a, patch, _numbers(a[window], a[window]), f"a: its {channel} values"),
        tag(".predictions-sign", "−"),
        _column(
            f"Training image {row}", class_name(label, images.class_names), b, patch,
            _numbers(b[window], b[window]), f"b: its {channel} values",
        ),
        tag(".predictions-sign", "→"),
        _column(
            "Absolute difference", "black where they match", difference, patch,
            _numbers(terms[window], difference[window]),
            html(f"{worked}, sum ", bold(f"{terms[window].sum():,}")),
        ),
        _sums(terms, metric, distance),
    ]  # fmt: skip
    stage.figure(
        _neighbor_strip(setup, found, rank), tag(".predictions-worked", columns), width=57, height=33
    )
    stage.takeaway(_lesson(setup, image, label, distance))
    _explain(stage, a[window][0], b[window][0], terms, metric, distance)
    stage.export("Every difference (CSV)", "differences.csv", partial(_terms_csv, a, b, terms, worked))
    stage.export("Difference image (PNG)", "difference.png", partial(png_bytes, difference))
    stage.program(distance_in_python, setup, image, row)


def _corner(patch: int) -> tuple[int, int]:
    down, across = divmod(patch, PATCHES_ACROSS)
    return down * PATCH, across * PATCH


def _patch_text(patch: int) -> str:
    return "row {}, column {}".format(*_corner(patch))


def _distance_text(distance: float, metric: str) -> str:
    return f"{distance:,.{0 if metric == 'l1' else 1}f}"


def _neighbor_strip(setup: Setup, found: Neighbors, rank: int) -> Markup:
    thumbnails = [
        neighbor_thumbnail(setup.images, row, place, 2.35, chosen=place == rank)
        for place, row in enumerate(found.rows, start=1)
    ]
    return tag(
        ".predictions-strip", tag("span.muted", "Nearest first"), tag(".predictions-thumbs", thumbnails)
    )


def _column(
    title: str, under: Content, pixels: np.ndarray, patch: int, numbers: Markup, caption: Content
) -> Markup:
    # The Patch slider does the same for the keyboard, which is spared these 64 stops.
    patches = [
        setter("", {"patch": other}, tabindex=-1, aria_pressed=aria(other == patch))
        for other in range(PATCHES_ACROSS**2)
    ]
    shown = tag(".predictions-patched", picture(pixels, title, WIDTH), tag("", patches, aria_hidden="true"))
    return tag(".column", tag("h3", title), tag(".muted", under), shown, numbers, tag("", caption))


def _numbers(values: np.ndarray, shades: np.ndarray) -> Markup:
    """Each on the gray of its pixel."""
    cells = [
        tag("span", f"{value}", style=on_gray(gray))
        for value, gray in zip(values.ravel(), shades.ravel(), strict=True)
    ]
    return tag(".predictions-numbers", cells)


def _sums(terms: np.ndarray, metric: str, distance: float) -> Markup:
    lines = [
        tag("", tag("span.muted", channel), f"{'+ ' if place else ''}{total:,}")
        for place, (channel, total) in enumerate(zip(CHANNELS, terms.sum(axis=(0, 1)), strict=True))
    ]
    return tag(
        ".predictions-sums",
        tag("h3", "Add every patch"),
        lines,
        tag(".total", tag("span.muted", "sum"), bold(f"{terms.sum():,}")),
        stat(
            _distance_text(distance, metric),
            "L1: the sum" if metric == "l1" else "L2: its square root",
            METRIC_COLORS[metric],
        ),
    )


def _lesson(setup: Setup, image: ChosenImage, label: int, distance: float) -> Content:
    names, count = setup.images.class_names, f"{image.pixels.size:,}"
    total = html(
        f"{count} subtractions give {setup.metric.upper()} = ", bold(_distance_text(distance, setup.metric))
    )
    neighbor = bold(class_name(label, names))
    if image.label is None:
        pair = html("your photo and this ", neighbor)
    elif image.label == label:
        pair = html("one ", neighbor, " and another")
    else:
        pair = html("the ", bold(class_name(image.label, names)), " and this ", neighbor)
    return html(
        total, " between ", pair, ". The sum compares colors, place by place, and knows nothing of objects."
    )


def _explain(
    stage: Stage, a: np.ndarray, b: np.ndarray, terms: np.ndarray, metric: str, distance: float
) -> None:
    term = "|{} - {}|" if metric == "l1" else "({} - {})^2"
    series = r"\cdots + " + " + ".join(map(term.format, a[:2], b[:2])) + r" + \cdots"
    whole = term.format("a_p", "b_p")
    formulas: tuple[str, ...]
    if metric == "l1":
        formulas = rf"d_1 = \sum_p {whole}", f"= {series} = {terms.sum()}"
    else:
        formulas = (
            rf"d_2 = \sqrt{{\sum_p {whole}}}",
            rf"= \sqrt{{{series}}}",
            rf"= \sqrt{{{terms.sum()}}} = {distance:.1f}",
        )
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
