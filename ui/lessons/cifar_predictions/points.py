"""An image is a list of numbers, so it is a point. Two measurements put it on the familiar board."""

from functools import partial

import numpy as np
from markupsafe import Markup

from engine.geometry import ball
from engine.measurements import color_measurements, principal_directions
from engine.plain import plain_knn
from sources import ImageSet, write_csv
from ui.lessons.cifar_predictions.measured import TESTED_PER_CLASS, Measured, Placed, measure_classes
from ui.lessons.cifar_predictions.neighbor_table import MAX_K
from ui.lessons.cifar_predictions.unrolling import unrolled
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet, fitting_bounds
from ui.widgets.board import Board, Look, encode_pictures, line, picture_at
from ui.widgets.board_controls import usable_k
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.knn_board import describe, distance_formula, regions_of
from ui.widgets.markup import class_name, counted, marker, percent, picture, tally, with_minus
from ui.widgets.palette import METRIC_COLORS

AXES = {
    "blueness": "Blueness",
    "greenness": "Greenness",
    "redness": "Redness",
    "brightness": "Brightness",
    "contrast": "Contrast",
    "component-1": "Component 1",
    "component-2": "Component 2",
}
UNLIKE_CLASSES = ("airplane", "frog", "ship")  # it opens on the first two that a set has
NO_CLASS = -1
PER_CLASS = (3, 5, 10, 15, 20, 30)
CLEAR_GAP = 0.6  # in standard deviations: about a picture's width


def pictures_as_points(stage: Stage) -> None:
    on_top, axes_row = stage.slot(), stage.slot()
    k_row, under_k, image_row = stage.slot(), stage.slot(), stage.slot()
    images = choose_images(stage)
    with stage.folded("Classes on the board"):
        classes, count = _choose_pictures(stage, images)
    # Too quick for a job, whose progress bar would also close the fold.
    measured = stage.cached(
        "measured", (images, classes, count), lambda: measure_classes(images, classes, count)
    )
    with axes_row:
        axes = _choose_axes(stage, _opening_axes(measured)[0])
    placed, names = Placed(images, measured, axes), images.class_names
    with k_row:
        help = "How many nearest pictures vote (keys + and −)"
        k = stage.slider("k", "Neighbors k", 1, MAX_K, _opening_k(measured), help=help)
    with image_row:
        opening = stage.cached("opening", measured, lambda: _opening_image(images, measured))
        image = choose_image(stage, images, opening, among=measured.test_numbers)
    k = usable_k(stage, k, len(measured.rows), "picture")

    # Kept, so that a new k encodes no picture again, and an earlier k finds its regions.
    key = measured, axes, image.number, image.photo
    points, at, query, unrolling = stage.cached("query", key, lambda: _place_query(placed, image, names))
    thumbnails = stage.cached("thumbnails", measured, lambda: _thumbnails(images, measured.rows))
    knn = placed.knn(k)
    (rows,), (distances,) = knn.neighbors([at])
    (winner,) = knn.predict([at])

    with on_top:
        stage.readout(unrolling)
    with under_k:  # on the board, a crowded one is only a marker
        stage.control(tag(".cifar-predictions-voters", [thumbnails[row] for row in rows]))
    reach = line(ball(at, distances[-1], "l2"), METRIC_COLORS["l2"], 3, fill=0.1)
    board = Board(
        points,
        describe(points, f"Pictures placed by {axes[0]} and {axes[1]}, on the regions of {k}-NN"),
        tag("span.cifar-predictions-legend", [class_name(label, names) for label in classes]),
        regions_of(stage, points, k, "l2"),
        shapes=[reach, *(line([at, to], width=1.5) for to in points.xy[rows]), picture_at(at, query, "?")],
        looks=np.where(np.isin(np.arange(len(points)), rows), Look.RINGED, Look.SOLID),
        axis_factors=tuple((1 / placed.factors).tolist()),
        pictures=measured.pictures,
    )
    stage.show(board)

    voters = "the nearest decides" if k == 1 else f"the {k} nearest vote"
    stage.takeaway(
        sentence(f"Each picture is a *point*, and {voters}. "),
        tally(points.labels[rows], winner, names),
        _outcome(image, winner, classes, names),
    )
    if len(right := placed.right_answers(k)):
        tested = counted(len(right), "test image")
        stage.note(f"This board gets {percent(right.mean())} of {tested} of these classes right.")
    _explain(stage, at, points.xy[rows[0]])
    stage.export("Measurements (CSV)", "measurements.csv", partial(_measurements_csv, placed, names))
    stage.program(_in_python, images, placed, classes, count, image, k)


def _opening_axes(measured: Measured) -> tuple[str, str]:
    """Gray pictures, such as sketches, are all equally blue, and would stand in one column."""
    if np.allclose(measured.train["blueness"], 0):
        return "component-1", "component-2"
    return "blueness", "brightness"


def _choose_axes(stage: Stage, default: str) -> tuple[str, str]:
    help = "The measurement that places a picture from {}. How it works defines each."
    with stage.row():
        across = stage.select("across", "Across", AXES, default, help=help.format("left to right"))
        others = {name: title for name, title in AXES.items() if name != across}
        partner = {"brightness": "blueness", "component-1": "component-2"}.get(across, "brightness")
        return across, stage.select("up", "Up", others, partner, help=help.format("bottom to top"))


def _choose_pictures(stage: Stage, images: ImageSet) -> tuple[tuple[int, ...], int]:
    """Two or three different classes, and how many pictures of each."""
    left = dict(enumerate(images.class_names))

    def take(place: str, options: dict[int, str], default: int | None = None) -> int:
        help = f"The {place} class whose training images go on the board"
        label = stage.select(f"{place}-class", place.title(), options, default, help=help)
        left.pop(label, None)
        return label

    def unlike() -> int | None:
        return next((label for label, name in left.items() if name in UNLIKE_CLASSES), None)

    with stage.row():
        classes = [take(place, left, unlike()) for place in ("first", "second")]
    with stage.row():
        if left and (third := take("third", {NO_CLASS: "No class", **left})) != NO_CLASS:
            classes.append(third)
        help = "The first so many training images of each class"
        counts = {count: f"up to {count}" for count in PER_CLASS}
        return tuple(classes), stage.select("per-class", "Pictures", counts, 15, help=help)


def _opening_k(measured: Measured) -> int:
    """Odd, and at most half of the pictures, or a tiny set would open on one big tie."""
    return max(k for k in (1, 3, 5) if k == 1 or 2 * k <= len(measured.rows))


def _opening_image(images: ImageSet, measured: Measured) -> int:
    """One that gets its label, from near voters that it does not cover. Other axes keep the same image."""
    if not measured.test:
        return 0
    opening = Placed(images, measured, _opening_axes(measured))
    k = _opening_k(measured)
    _, gaps = opening.knn(k).neighbors(opening.place(measured.test))
    best_first = np.lexsort([gaps[:, -1], gaps[:, 0] < CLEAR_GAP, ~opening.right_answers(k)])
    return int(measured.test_numbers[best_first[0]])


def _thumbnails(images: ImageSet, rows: np.ndarray) -> list[Markup]:
    shown = []
    for row, label in zip(rows, images.train_labels[rows], strict=True):
        alt = f"Training image {row}: {images.class_names[label]}"
        shown.append(
            tag(".cifar-predictions-badged", picture(images.train_images[row], alt, 3), marker(label))
        )
    return shown


def _place_query(
    placed: Placed, image: ChosenImage, names: tuple[str, ...]
) -> tuple[PointSet, np.ndarray, str, Markup]:
    """The points in a view that holds the image too, its place, its picture, and its numbers."""
    measurements = placed.measured.measurer.measure([image.pixels])
    (at,), (across, up) = placed.place(measurements), placed.axes
    bounds = fitting_bounds(np.vstack([placed.xy, at]))
    points = PointSet(placed.xy, placed.labels, names, (AXES[across], AXES[up]), bounds)
    values = [
        tag("p", AXES[name], ": ", bold(with_minus(f"{measurements[name][0]:z,.1f}"))) for name in placed.axes
    ]
    words = sentence(f"unrolls into *{image.pixels.size:,} numbers*. Two measurements sum them up:")
    unrolling = unrolled(image.pixels, image.title, tag("p", bold(image.title), " ", words), values)
    return points, at, encode_pictures(image.pixels), unrolling


def _outcome(image: ChosenImage, winner: int, classes: tuple[int, ...], names: tuple[str, ...]) -> Content:
    if image.label is None:
        return "."
    if image.label == winner:
        return ", which is right."
    absent = "" if image.label in classes else ", which is not on the board"
    return sentence(f". Its label is *$truth*{absent}.", truth=class_name(image.label, names))


def _explain(stage: Stage, at: np.ndarray, nearest: np.ndarray) -> None:
    stage.explain(
        """Read row by row, an image is a list of 32 × 32 × 3 numbers: a point in a space with 3,072 axes.
        Nobody can draw that, so this board measures two things about each picture. The rest is the k-NN that
        you know. **Predict** does the same with all 3,072 numbers.

        **Blueness** is the average blue less the average of red and green; greenness and redness are alike.
        **Brightness** is the average of all the numbers, and **contrast** is how far the pixels' brightness
        varies. The **principal components** are the two directions in which the pictures on the board differ
        most. Each axis is divided by its standard deviation, so that both count alike. In those units, the
        distance to the nearest picture is:""",
        distance_formula(at, nearest, "l2"),
        source=(color_measurements, principal_directions, plain_knn),
    )


def _measurements_csv(placed: Placed, names: tuple[str, ...]) -> bytes:
    pairs = zip(placed.columns(placed.measured.train).tolist(), placed.labels, strict=True)
    return write_csv([*placed.axes, "class"], ([*values, names[label]] for values, label in pairs))


def _in_python(
    images: ImageSet, placed: Placed, classes: tuple[int, ...], count: int, image: ChosenImage, k: int
) -> Lines:
    testing = [
        f"tested = first_of_each_class(data.test_labels, {classes}, {TESTED_PER_CLASS})",
        'print("accuracy", knn.score(measure(data.test_images[tested]) * factors, data.test_labels[tested]))',
    ]
    return program_on_images(
        images,
        "import numpy as np",
        "from classifier_lab.engine.geometry import standardizing_factors",
        "from classifier_lab.engine.measurements import Measurer, first_of_each_class",
        image_in_python(image),
        f"rows = first_of_each_class(data.train_labels, {classes}, {count})",
        "pictures, labels = data.train_images[rows], data.train_labels[rows]",
        "measurer = Measurer.for_images(pictures)",
        "def measure(images):",
        f"    return np.column_stack([measurer.measure(images)[name] for name in {placed.axes}])",
        "factors = standardizing_factors(measure(pictures))",
        f"knn = engine.KNearestNeighbors(k={k}).train(measure(pictures) * factors, labels)",
        "query = measure([image])",
        'print("measurements", *query[0])',
        "(voters,), _ = knn.neighbors(query * factors)",
        'print("votes", *(data.class_names[label] for label in labels[voters]))',
        'print("prediction", data.class_names[knn.predict(query * factors)[0]])',
        testing if placed.measured.test else "",
    )
