"""One image shifted, boxed and tinted, all three at one L2 distance from it."""

from functools import partial

import numpy as np

from engine.distances import l2_distance
from engine.pixel_distance import absolute_difference
from engine.same_distance import Altered, at_the_same_distance, solve
from sources import write_csv
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.stage import Stage
from ui.widgets.image_choice import choose_image, image_in_python
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import percent, picture, png_bytes

AGREEMENT = 0.01
EXPORT_ZOOM = 16
WIDTH = 10.5


def same_distance(stage: Stage) -> None:
    images = choose_images(stage)
    image = choose_image(stage, images, default=min(17, len(images.test_labels) - 1))
    help = "Each change is made just large enough to reach this L2 distance"
    target = stage.slider("distance", "Size of the changes", 500, 3000, 1500, step=50, help=help)
    measured = stage.toggle("measured", "Show the distances", True, help="Off: guess which one is nearest")
    original = image.pixels
    altered = at_the_same_distance(original, target)
    distances = np.array([each.distance for each in altered.values()])
    if abs(distances.mean() - target) > 2 * AGREEMENT * target:
        stage.note(f"On this image, not all three changes can land on {target:,}.")

    columns = [_column(name, each, original, measured) for name, each in altered.items()]
    legend = tag(".where-knn-fails-legend.muted", "Where they differ →") if measured else None
    first = (
        bold("Original"),
        picture(original, "The original", WIDTH),
        tag(".muted.detail", image.title),
        legend,
    )
    stage.figure(tag(".row.where-knn-fails-altered", tag(".column", first), columns), width=45.5, height=28)
    stage.takeaway(_verdict(distances) if measured else "Which of the three is nearest to the original?")

    stage.explain(
        """L2 adds up squared differences, value by value, and forgets where they were. A slight change
        everywhere weighs as much as a drastic one in one place, and a shift, which changes nothing that
        matters, counts at every edge. Bisection finds each amount, on the very pixels shown.""",
        *(
            rf"d_2(\text{{{name}}}) = \sqrt{{{round(each.distance**2)}}} = {each.distance:.1f}"
            for name, each in altered.items()
        ),
        source=(l2_distance, solve),
    )
    strip = np.hstack([original, *(each.pixels for each in altered.values())])
    block = np.ones((EXPORT_ZOOM, EXPORT_ZOOM, 1), np.uint8)
    stage.export("The four images (PNG)", "same_distance.png", lambda: png_bytes(np.kron(strip, block)))
    rows = [(name, each.amount, each.distance) for name, each in altered.items()]
    header = ["change", "amount", "L2 distance"]
    stage.export("Distances (CSV)", "same_distance.csv", partial(write_csv, header, rows))
    lines = [
        "from classifier_lab.engine.same_distance import at_the_same_distance",
        f"for name, altered in at_the_same_distance(image, {target}).items():",
        "    print(name, altered.amount, altered.distance)",
    ]
    stage.program(program_on_images, images, image_in_python(image), lines)


def _column(name: str, altered: Altered, original: np.ndarray, measured: bool) -> Content:
    side = len(original)
    how_much = {
        "shifted": f"{altered.amount * side / 2:.1f} pixels to the right",
        "boxed": f"a box {altered.amount * side:.1f} pixels wide",
        "tinted": f"{percent(altered.amount, 0)} green mixed in",
    }[name]
    difference = absolute_difference(altered.pixels, original)
    brightened = (2 * np.minimum(difference, 127)).astype(np.uint8)
    return tag(
        ".column",
        bold(name.capitalize()),
        picture(altered.pixels, f"The image, {name}", WIDTH),
        tag(".muted.detail", how_much),
        tag(".where-knn-fails-distance", f"L2 = {altered.distance:,.0f}" if measured else "L2 = ?"),
        picture(brightened, f"Where the {name} image differs: brighter is more", 9) if measured else None,
    )


def _verdict(distances: np.ndarray) -> Content:
    if not distances.any():
        return "A sideways shift leaves this image as it is: there is no distance to match. Choose another."
    spread = np.ptp(distances) / distances.max()
    if spread > AGREEMENT:
        differ = f"its distances differ by *{percent(spread)}*"
        return sentence(f"This image is too plain for a close match: {differ}. Choose another.")
    return sentence(
        f"Three very different changes, one distance: all lie *{distances.mean():,.0f}* from the original, "
        f"to within {percent(spread, 2)}. L2 does not see what you see."
    )
