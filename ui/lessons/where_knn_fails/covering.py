"""How many points it takes to cover a line, a square, a cube, and the space of images."""

from decimal import Decimal
from functools import partial
from math import log10, sqrt

import numpy as np

from engine.dimensions import covering_grid, dimensions_covered, points_to_cover
from sources import write_csv
from ui.runtime.html import Content, aria, bold, html, sentence, setter, tag
from ui.runtime.stage import Stage
from ui.widgets.markup import counted, stat

DIMENSIONS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 24, 48, 96, 192, 384, 768, 1536, 3072)
EXAMPLES, CIFAR_SIZE = (1000, 5000, 50_000, 10**6, 10**9, 10**12), 50_000
LARGE_DIGITS = 460  # characters that fit in type for the back row
ATOMS_EXPONENT = 80  # the usual estimate for the observable universe
# Where each axis points in the drawing of a line, a square and a cube.
AXES = {1: [[100, 0]], 2: [[100, 0], [0, -100]], 3: [[76, 0], [0, -80], [31, -20]]}
SPACES = {1: "a line", 2: "a square", 3: "a cube"}


def choose_dimensions(stage: Stage) -> int:
    return stage.steps("dimensions", "Dimensions", DIMENSIONS, 3072, help="A 32×32 color image has 3,072")


def covering(stage: Stage) -> None:
    dimensions = choose_dimensions(stage)
    per_axis = stage.slider("per-axis", "Points along each axis", 2, 6, 4, help="How densely to cover")
    help = f"CIFAR-10 has {CIFAR_SIZE:,}"
    examples = stage.steps("examples", "Training images", EXAMPLES, CIFAR_SIZE, help=help, show="{:,}".format)
    needed, covered = points_to_cover(per_axis, dimensions), dimensions_covered(per_axis, examples)

    drawings = [_drawing(per_axis, drawn, chosen=drawn == dimensions) for drawn in AXES]
    number = _written_out(per_axis, dimensions, needed, shorten=stage.brief)
    stage.figure(
        tag(".row.where-knn-fails-spaces", drawings), number, width=45.5 if stage.brief else 56, height=31
    )
    stage.goal("first-uncovered", (per_axis, examples, dimensions) == (4, CIFAR_SIZE, covered + 1))
    reach = stat(covered, f"dimension{'' if covered == 1 else 's'} of 3,072 that they could cover")
    stage.readout(reach)
    if needed <= examples:
        moral = f"{counted(examples, 'training image')} would be enough"
    elif needed > 10**ATOMS_EXPONENT:
        moral = "more than the roughly 10$exponent atoms in the observable universe"
    else:
        moral = f"more than {counted(examples, 'training image')}"
    words = f"Covering {counted(dimensions, 'dimension')} takes *$needed points*: {moral}."
    stage.takeaway(sentence(words, needed=_briefly(needed), exponent=tag("sup", ATOMS_EXPONENT)))
    stage.explain(
        """k-NN is only as good as its nearest example is near. To keep the same spacing, every new dimension
        multiplies the examples needed. Real images fill only a sliver of their space, which is why k-NN beats
        guessing at all, but that sliver still has far too many dimensions to cover.""",
        rf"{per_axis}^{{{dimensions}}} = 10^{{{dimensions} \log_{{10}} {per_axis}}}"
        rf" = 10^{{{log10(needed):.1f}}}",
        source=(points_to_cover, covering_grid, dimensions_covered),
    )
    rows = [(count, round(count * log10(per_axis), 3)) for count in DIMENSIONS]
    header = ["dimensions", "log10 of the points needed"]
    stage.export("Points needed (CSV)", "covering.csv", partial(write_csv, header, rows))
    stage.program(_in_python, per_axis, dimensions, examples)


def _drawing(per_axis: int, dimensions: int, chosen: bool) -> Content:
    axes = np.array(AXES[dimensions])
    grid = covering_grid(per_axis, dimensions)
    places = ((grid - 0.5) @ axes).round(1)
    wires = [
        "M{},{}l{},{}".format(*start, *axes[axis])
        for axis in range(dimensions)
        for start in places[grid[:, axis] == 0]
    ]
    depths = grid[:, 2] if dimensions == 3 else np.zeros(len(grid))
    radius = min(4.5, 15 / per_axis)
    dots = [
        tag("circle", cx=x, cy=y, r=round(radius * (1 - depth / 3), 2), opacity=round(1 - depth / 2, 2))
        for depth, (x, y) in sorted(zip(depths.tolist(), places.tolist(), strict=True), reverse=True)
    ]
    drawing = tag("svg", tag("path", d="".join(wires)), dots, viewBox="-60 -57 120 114", aria_hidden="true")
    caption = tag("span", bold(f"{len(grid)} points"), f" cover {SPACES[dimensions]}")
    return setter("", {"dimensions": dimensions}, drawing, caption, aria_pressed=aria(chosen))


def _written_out(per_axis: int, dimensions: int, needed: int, shorten: bool) -> Content:
    """Every digit, in type that shrinks until they fit, or else the first ones."""
    digits = f"{needed:,}"
    if shorten and len(digits) > LARGE_DIGITS:
        digits = digits[:LARGE_DIGITS].rpartition(",")[0] + ",…"
    size = min(5, sqrt((600 if shorten else 1100) / len(digits)))
    length = f", a number with {len(str(needed)):,} digits" if needed >= 10**12 else None
    power = f": {per_axis}", tag("sup", f"{dimensions:,}"), " points"
    number = tag(".digits", digits.replace(",", ",\N{ZERO WIDTH SPACE}"), style=f"font-size:{size:.2f}em")
    return tag(
        ".where-knn-fails-number", tag("p", bold(counted(dimensions, "dimension")), power, length), number
    )


def _briefly(number: int) -> Content:
    if number < 10**12:
        return f"{number:,}"
    mantissa, exponent = f"{Decimal(number):.1e}".split("e+")  # too large for a float
    return html(f"about {mantissa} × 10", tag("sup", f"{int(exponent):,}"))


def _in_python(per_axis: int, dimensions: int, examples: int) -> list[str]:
    return [
        "from classifier_lab.engine.dimensions import dimensions_covered, points_to_cover",
        f'print(points_to_cover({per_axis}, {dimensions}), "points")',
        f'print(dimensions_covered({per_axis}, {examples}), "dimensions covered")',
    ]
