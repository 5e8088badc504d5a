"""The controls that the 2D lessons share: tools, data sets, k and the metric."""

from functools import lru_cache, partial

from engine.datasets import SHAPES, make_points
from sources import write_csv
from ui.runtime.html import html, tag
from ui.runtime.stage import Stage
from ui.runtime.workspace import OWN_TABLE, SHARED_TABLE
from ui.scenes.point_set import COLOR_NAMES, MAX_POINTS, PointSet
from ui.widgets.markup import class_name, counted, marker

MAX_K = 99
SIZES = (6, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, MAX_POINTS)
TOOLS = {"add": "Add or drag", "erase": "Erase", "relabel": "Relabel", "spray": "Spray"}
TABLE_TITLES = {OWN_TABLE: "Your table", SHARED_TABLE: "Shared table"}
BLANK = PointSet.blank()
METRICS = {"l1": "L1", "l2": "L2"}


def choose_k(stage: Stage, default: int = 5) -> int:
    return stage.slider(
        "k", "Neighbors k", 1, MAX_K, default, help="How many nearest examples vote (keys + and −)"
    )


def choose_metric(stage: Stage, default: str = "l2") -> str:
    help = "L1 adds up the differences; L2 measures the straight line (key M)"
    return stage.choice("metric", "Distance", METRICS, default, help=help)


def usable_k(stage: Stage, k: int, available: int, noun: str = "point") -> int:
    if 0 < available < k:
        stage.note(f"With only {counted(available, noun)}, k = {available} is used instead of {k}.")
    return min(k, available)


def choose_points(
    stage: Stage,
    board: str,
    shape: str = "blobs",
    size: int = 60,
    noise: float = 0.4,
    classes: int = 3,
    seed: int = 1,
) -> PointSet:
    """A data set to start from, and the tools to edit it. The arguments are the defaults."""
    setting, tables = f"{board}.dataset", stage.tables
    options = {name: recipe.title for name, recipe in SHAPES.items()} | {"blank": "Blank board"}
    options |= {
        name: title for name, title in TABLE_TITLES.items() if name in (*tables, stage.stored(setting))
    }
    if stage.pressed("new-sample"):
        stage.set(f"{board}.seed", (stage.number(f"{board}.seed", 0, 999, seed) + 1) % 1000)

    shape = stage.option(setting, list(options), shape)
    on_top = stage.slot()
    if shape in SHAPES:
        with stage.folded("Size and noise"):
            size = stage.steps(f"{board}.size", "Points", SIZES, size, help="How many points to draw")
            noise = stage.slider(
                f"{board}.noise", "Noise", 0.0, 1.0, noise, step=0.05, help="How far points stray"
            )
            if not SHAPES[shape].two_classes:
                classes = stage.slider(f"{board}.classes", "Classes", 2, 10, classes, help="How many classes")
            with stage.row():
                seed = stage.number_box(
                    f"{board}.seed", "Seed", 0, 999, seed, help="The same seed, the same points"
                )
                stage.button("new-sample", "New sample", help="Draw again with the next seed")
        fresh = generated_points(shape, size, noise, classes, seed)
        points = stage.points(board, lambda *_: fresh, shape, size, noise, classes, seed)
    else:
        fresh = tables.get(shape, BLANK)
        points = stage.points(board, lambda _: fresh, shape)
    if stage.pressed("clear") or setting in stage.just_set:
        points = stage.replace_points(board, points.cleared() if stage.pressed("clear") else fresh)

    with on_top:  # these depend on the points
        offer_tools(stage, points)
        with stage.row():
            help, instead = (
                "Replaces the points; Undo brings them back",
                _changed(options[shape], fresh, points),
            )
            stage.select(setting, "Data", options, shape, help=help, instead=instead)
            stage.button("clear", "Clear", help="Remove every point; Undo brings them back")
    return points


def _changed(title: str, fresh: PointSet, points: PointSet) -> str | None:
    """What to call the points when they are no longer the data set's."""
    if points.same_as(fresh):
        return None
    if not len(points):
        return "Cleared"
    if (points.axis_names, points.class_names) != (fresh.axis_names, fresh.class_names):
        return "An earlier table" if any(points.axis_names) else "Other points"
    return f"{title}, edited" if len(fresh) else "Your drawing"


def offer_tools(stage: Stage, points: PointSet) -> None:
    """Make the board editable."""
    stage.allow_edits()
    stage.choice("tool", "", TOOLS, help="What a click or a drag on the board does. A right click erases.")
    choose_pen(stage, points)
    if len(points) == MAX_POINTS:
        stage.note(f"The board is full at {MAX_POINTS:,} points.")
    stage.export("Points (CSV)", "points.csv", partial(points_csv, points))


def choose_pen(stage: Stage, points: PointSet) -> None:
    names = points.class_names
    pens = {
        label: html(marker(label), tag("span.unseen", name))
        if names == COLOR_NAMES
        else class_name(label, names)
        for label, name in enumerate(names)
    }
    stage.choice("pen", "", pens, help="The class to add, spray or relabel with (keys 1 to 9 and 0)")


def points_csv(points: PointSet, **more_columns: list[object]) -> bytes:
    header = [points.axis_names[0] or "x", points.axis_names[1] or "y", "class", *more_columns]
    classes = [points.class_names[label] for label in points.labels]
    return write_csv(header, zip(*points.xy.T.tolist(), classes, *more_columns.values(), strict=True))


@lru_cache(maxsize=64)
def generated_points(shape: str, size: int, noise: float, classes: int, seed: int) -> PointSet:
    return PointSet(*make_points(shape, size, noise, classes, seed))
