"""An image zoomed until it is numbers, and the fixed list of labels to choose from."""

import numpy as np
from markupsafe import Markup

from sources import write_csv
from sources.images.image_set import IMAGE_SIDE
from ui.runtime.html import Content, aria, bold, sentence, setter, tag
from ui.runtime.stage import Stage
from ui.widgets.image_choice import choose_image, image_in_python, telling_example
from ui.widgets.image_sets import choose_images, program_on_images, ready_linear
from ui.widgets.markup import class_name, picture

ZOOMS = (1, 2, 4, 8)
CHANNELS = {"all": [0, 1, 2], "red": [0], "green": [1], "blue": [2]}
WHOLE_WIDTH, ZOOMED_WIDTH = 19, 31
TARGETS = range(2, IMAGE_SIDE, 4)  # the places that a click can move the window to
MOST_NUMBERS = 256  # that can be read at once
ARROW = tag(".the-problem-arrow", "→", aria_hidden="true")
LUMINANCE = (0.2126, 0.7152, 0.0722)  # of full red, green and blue


def numbers(stage: Stage) -> None:
    images = choose_images(stage)
    image = choose_image(stage, images, telling_example(images, ready_linear(stage, images), "horse"))
    help = "Click the image to move the window"
    zoom = stage.steps("zoom", "Zoom", ZOOMS, 8 if stage.brief else 4, show="{}×".format, help=help)
    titles = {name: name.capitalize() for name in CHANNELS}
    channel = stage.choice("channel", "Channel", titles, help="Each pixel has a red, green and blue number")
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
    label_list = tag("ul.the-problem-labels", labels)
    place = f"Rows {top} to {top + side - 1}, columns {left} to {left + side - 1}"
    if values.size <= MOST_NUMBERS:
        zoomed = _number_grid(values, colors if seen else None, place)
    elif seen:
        zoomed = picture(colors, place, ZOOMED_WIDTH)
    else:
        zoomed = tag(".the-problem-blank", f"{values.size:,} numbers are too many to print. Zoom in.")
    shown = _whole(image.pixels if seen else None, image.title, top, left, side)
    if not stage.brief:
        whole = tag(".column", bold(image.title), shown, bold("Choose one label"), label_list)
        window_column = tag(".column.the-problem-zoomed", bold(place), zoomed)
        stage.figure(tag(".row.the-problem-top", whole, window_column), width=53)
    elif zoom == 1 and seen:
        large = _titled("Image", picture(image.pixels, image.title, 26))
        stage.figure(
            tag(".row.the-problem-task", large, ARROW, _titled("Label", label_list)), width=46, height=30
        )
    else:
        legend = "red, green, blue" if channel == "all" else channel
        title = f"Numbers: {legend}" if values.size <= MOST_NUMBERS else "Pixels"
        whole = _titled(f"{IMAGE_SIDE} × {IMAGE_SIDE} pixels", shown)
        window_column = _titled(title, tag(".the-problem-zoomed", zoomed))
        stage.figure(tag(".row.the-problem-task", whole, window_column), width=47, height=30)

    row, column, count = top + side // 2, left + side // 2, f"*{image.pixels.size:,} numbers*"
    red, green, blue = image.pixels[row, column]
    stage.readout(
        tag("p.formula", sentence(f"{IMAGE_SIDE} × {IMAGE_SIDE} pixels × 3 = {count}")),
        tag("p.muted", f"The window holds {values.size:,} of them. Each runs from 0 (none) to 255 (full)."),
        tag("p", f"Row {row}, column {column}: red {red}, green {green}, blue {blue}"),
    )
    task = sentence(f"The computer gets only {count}, and must turn them into one of *{len(names)} labels*.")
    if stage.brief and zoom == 1:
        task = sentence(f"A classifier must choose one of *{len(names)} labels*.")
    if seen and image.label is not None:
        task = sentence("The label is *$name*. $task", name=class_name(image.label, names), task=task)
    stage.takeaway(task)

    stage.export("Pixels (CSV)", "pixels.csv", lambda: _as_csv(image.pixels))
    printing = f"print(image[{top}:{top + side}, {left}:{left + side}, {CHANNELS[channel]}])"
    stage.program(program_on_images, images, image_in_python(image), printing)
    stage.explain(
        """A classifier is a function from a grid of numbers to one label from a list fixed in advance.
        It cannot answer "none of these". The distance between the numbers and their meaning is called
        the semantic gap.""",
        rf"f : \{{0, \dots, 255\}}^{{{IMAGE_SIDE} \times {IMAGE_SIDE} \times 3}}"
        rf" \to \{{1, \dots, {len(names)}\}}",
    )


def _titled(title: str, content: Content) -> Markup:
    return tag(".column", tag("b.the-problem-heading", title), content)


def _whole(pixels: np.ndarray | None, alt: str, top: int, left: int, side: int) -> Markup:
    """The image with the window outlined, under a grid of unseen buttons that move it."""
    shown = tag(".the-problem-blank") if pixels is None else picture(pixels, alt, WHOLE_WIDTH)
    edges = f"top:{top / IMAGE_SIDE:%};left:{left / IMAGE_SIDE:%};width:{side / IMAGE_SIDE:%};aspect-ratio:1"
    targets = [
        setter("", {"row": row, "column": column}, aria_label=f"Zoom in on row {row}, column {column}")
        for row in TARGETS
        for column in TARGETS
    ]
    return tag(
        ".the-problem-whole",
        shown,
        tag(".the-problem-window", style=edges),
        tag(".the-problem-targets", targets),
    )


def _number_grid(values: np.ndarray, colors: np.ndarray | None, label: str) -> Markup:
    side, _, per_pixel = values.shape
    cells = [
        tag("span", "\n".join(map(str, values[at])), style=None if colors is None else _on_color(colors[at]))
        for at in np.ndindex(side, side)
    ]
    sizes = f"--side:{side};--type:{min(0.5, 0.76 / per_pixel) / side:.4f}"  # type, as a share of the grid
    return tag(".the-problem-numbers", cells, style=sizes, role="img", aria_label=label)


def _on_color(color: np.ndarray) -> str:
    """Black or white type, whichever has more contrast by WCAG's measure. That is never under 4.5:1."""
    luminance = ((color / 255 + 0.055) / 1.055) ** 2.4 @ LUMINANCE
    return f"background:#{color.tobytes().hex()};color:{'#000' if luminance > 0.179 else '#fff'}"


def _as_csv(pixels: np.ndarray) -> bytes:
    rows = ([*at, *pixels[at].tolist()] for at in np.ndindex(IMAGE_SIDE, IMAGE_SIDE))
    return write_csv(["row", "column", "red", "green", "blue"], rows)
