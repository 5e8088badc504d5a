"""The board that the splits and the folds share: its points, its regions, and the key to its looks."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine.splits import SPLIT_PATTERN, three_way_split
from ui.runtime.html import Content, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import MAX_POINTS, PointSet
from ui.widgets.board import Board, Look
from ui.widgets.board_controls import choose_points, generated_points, points_csv
from ui.widgets.knn_board import describe, note_unequal_scales, regions_of, too_little_to_classify
from ui.widgets.markup import counted

BOARD = "main"
SHAPE, SIZE, NOISE = "moons", 200, 0.7

Roles = dict[str, np.ndarray]  # such as "part" or "fold", with a value for each point


def choose(stage: Stage) -> PointSet:
    stage.widen()
    points = choose_points(stage, BOARD, SHAPE, SIZE, NOISE, seed=6)
    note_unequal_scales(stage, points)
    return points


def is_as_drawn(stage: Stage, points: PointSet) -> bool:
    """Whether these are the lesson's own kind of points, untouched. Any seed will do."""
    seed = stage.value(f"{BOARD}.seed")
    return isinstance(seed, int) and points.same_as(generated_points(SHAPE, SIZE, NOISE, 2, seed))


def parts_of(points: PointSet) -> np.ndarray:
    """TRAIN, VALIDATION or TEST. It goes by the seat, so a point keeps it when others come and go."""
    return three_way_split(MAX_POINTS)[points.seats]


def ask_for_points(stage: Stage, points: PointSet, looks: np.ndarray, lack: str) -> None:
    """Draw a board that cannot be scored. New points take the first seats, which hold every part."""
    alt = describe(unsealed(points, looks), "Too few points to split, not counting sealed ones")
    stage.show(Board(points, alt, looks=looks))
    missing = counted(len(np.setdiff1d(np.arange(len(SPLIT_PATTERN)), points.seats)), "more point")
    stage.takeaway(f"{lack} Click to add {missing}." if len(points) else too_little_to_classify(points))


def unsealed(points: PointSet, looks: np.ndarray) -> PointSet:
    """All that a sentence or a program may know."""
    return points.subset(looks != Look.SEALED)


def offer_points(stage: Stage, points: PointSet, looks: np.ndarray, roles: Roles) -> None:
    """The board's CSV, with a column for each kind of role, and with no class for a sealed point."""
    labels = np.where(looks == Look.SEALED, len(points.class_names), points.labels)
    public = replace(points, labels=labels, class_names=(*points.class_names, ""))
    columns = {name: role.tolist() for name, role in roles.items()}
    stage.export("Points (CSV)", "points.csv", partial(points_csv, public, **columns))


def draw(stage: Stage, points: PointSet, looks: np.ndarray, k: int, metric: str, title: Content) -> Board:
    """The regions come from the solid points alone."""
    training = _training_points(points, (looks == Look.SOLID).tobytes())
    alt = describe(training, f"Held-out points, drawn hollow, over the regions of {k}-NN on the training set")
    return Board(points, alt, title, regions_of(stage, training, k, metric), looks=looks)


def key(looks: np.ndarray, names: dict[Look, str]) -> Content:
    """How many points have each look, and what it means."""
    return [
        tag(
            "span.choosing-k-key",
            tag(f"i.{look.name.lower()}", data_look=look.value),
            f"{np.sum(looks == look):,} {name} ",
        )
        for look, name in names.items()
    ]


@lru_cache(maxsize=64)
def _training_points(points: PointSet, mask: bytes) -> PointSet:
    """The same object each time, or the cache of regions would not know it."""
    return points.subset(np.frombuffer(mask, bool))


def program(points: PointSet, looks: np.ndarray, roles: Roles, lines: Lines) -> Lines:
    """Those lines, after some that put the points that are not sealed in X and y, and name their roles."""
    columns = {"X": points.xy, "y": points.labels, **roles}
    data = [f"{name} = np.array({column[looks != Look.SEALED].tolist()})" for name, column in columns.items()]
    return ["import numpy as np", data, lines]
