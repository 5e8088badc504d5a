"""An image zoomed until it is numbers, and the fixed list of labels to choose from."""

import numpy as np
from markupsafe import Markup

from engine.alterations import LUMA
from sources import write_csv
from sources.images.image_set import IMAGE_SIDE
from ui.runtime.html import aria, bold, setter, tag
from ui.runtime.stage import Stage
from ui.widgets.image_choice import choose_image, image_in_python, telling_example
from ui.widgets.image_sets import choose_images, program_on_images, ready_linear
from ui.widgets.markup import class_name, picture

ZOOMS = (1, 2, 4, 8)
CHANNELS = {"all": [0, 1, 2], "red": [0], "green": [1], "blue": [2]}
WHOLE_WIDTH, ZOOMED_WIDTH = 19, 31
TARGETS = range(2, IMAGE_SIDE, 4)  # the places that a click can move the window to
MOST_NUMBERS = 256  # that can be read at once


def numbers(stage: Stage) -> None:
    images = choose_images(stage)
    image = choose_image(stage, images, telling_example(images, ready_linear(stage, images), "horse"))
    zoom = stage.steps("zoom", "Zoom", ZOOMS, 4, show="{}×".format, help="Click the image to move the window")
    titles = {name: name.capitalize() for name in CHANNELS}
    channel = stage.choice(
        "channel", "Channel", titles, help="Each pixel has a red, a green and a blue number"
    )
    seen = not stage.toggle("blind", "See it as a computer does", help="Hide the picture and its label")
    side, names = IMAGE_SIDE // zoom, images.class_names
    top, left = (
        int(np.clip(stage.number(name, 0, IMAGE_SIDE, default) - side // 2, 0, IMAGE_SIDE - side))
        for name, default in (("row", 10), ("column", 22))
    )
    window = image.pixels[top : top + side, left : left + side]
    values = window[..., CHANNELS[channel]]
    colors = window * np.isin(range(3), CHANNELS[channel])

    labels = [
        tag("li", class_name(label, names), aria_current=aria(seen and label == image.label))
        for label in range(len(names))
    ]
    whole = tag(
        ".column", bold(image.title), _whole(image.pixels if seen else None, image.title, top, left, side),
        bold("Choose one label"), tag("ul.problem-labels", labels),
    )  # fmt: skip
    place = f"Rows {top} to {top + side - 1}, columns {left} to {left + side - 1}"
    if values.size <= MOST_NUMBERS:
        zoomed = _number_grid(values, colors if seen else None, place)
    elif seen:
        zoomed = picture(colors, place, ZOOMED_WIDTH)
    else:
        zoomed = tag(".problem-blank", f"{values.size:,} numbers are too many to print. Zoom in.")
    stage.figure(
        tag(".row.problem-top", whole, tag(".column.problem-zoomed", bold(place), zoomed)),
        width=53,
        height=33,
    )

    middle = window[side // 2, side // 2]
    stage.readout(
        tag(
            "p.formula", f"{IMAGE_SIDE} × {IMAGE_SIDE} pixels × 3 = ", bold(f"{image.pixels.size:,} numbers")
        ),
        tag("p.muted", f"The window holds {values.size:,} of them. Each runs from 0 (none) to 255 (full)."),
        tag(
            "p",
            "Row {}, column {}: red {}, green {}, blue {}".format(top + side // 2, left + side // 2, *middle),
        ),
    )
    named = (
        ["The label is ", bold(class_name(image.label, names)), ". "]
        if seen and image.label is not None
        else None
    )
    stage.takeaway(
        named, "The computer gets only ", bold(f"{image.pixels.size:,} numbers"),
        ", and must turn them into one of ",
        bold(f"{len(names)} labels"), ".",
    )  # fmt: skip

    stage.export("Pixels (CSV)", "pixels.csv", lambda: _as_csv(image.pixels))
    stage.program(
        lambda: program_on_images(
            images,
            image_in_python(image),
            f"print(image[{top}:{top + side}, {left}:{left + side}, {CHANNELS[channel]}])",
        )
    )
    stage.explain(
        """A classifier is a function from a grid of numbers to one label from a list fixed in advance.
        It cannot answer "none of these". The distance between the numbers and their meaning is called
        the semantic gap.""",
        rf"f : \{{0, \dots, 255\}}^{{{IMAGE_SIDE} \times {IMAGE_SIDE} \times 3}}"
        rf" \to \{{1, \dots, {len(names)}\}}",
    )


def _whole(pixels: np.ndarray | None, alt: str, top: int, left: int, side: int) -> Markup:
    """The image with the window outlined, under a grid of unseen buttons that move it."""
    shown = tag(".problem-blank") if pixels is None else picture(pixels, alt, WHOLE_WIDTH)
    edges = {"top": top, "left": left, "width": side, "height": side}
    outline = tag(
        ".problem-window", style=";".join(f"{edge}:{at / IMAGE_SIDE:.3%}" for edge, at in edges.items())
    )
    targets = [
        setter("", {"row": row, "column": column}, aria_label=f"Zoom in on row {row}, column {column}")
        for row in TARGETS
        for column in TARGETS
    ]
    return tag(".problem-whole", shown, outline, tag(".problem-targets", targets))


def _number_grid(values: np.ndarray, colors: np.ndarray | None, label: str) -> Markup:
    side, _, per_pixel = values.shape
    cells = []
    for at in np.ndindex(side, side):
        style = None
        if colors is not None:
            ink = "#000" if colors[at] @ LUMA > 120 else "#fff"
            style = f"background:#{colors[at].tobytes().hex()};color:{ink}"
        cells.append(tag("span", "\n".join(map(str, values[at])), style=style))
    size = min(0.5, 0.76 / per_pixel) / side  # of the type, as a share of the grid's side
    return tag(
        ".problem-numbers", cells, style=f"--side:{side};--type:{size:.4f}", role="img", aria_label=label
    )


def _as_csv(pixels: np.ndarray) -> bytes:
    rows = ([*at, *pixels[at].tolist()] for at in np.ndindex(IMAGE_SIDE, IMAGE_SIDE))
    return write_csv(["row", "column", "red", "green", "blue"], rows)
