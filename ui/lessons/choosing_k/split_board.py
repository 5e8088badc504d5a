"""The board that the splits and the folds share: its points, its regions, and the key to its looks."""

from functools import lru_cache

import numpy as np

from engine.splits import SPLIT_PATTERN
from ui.runtime.html import Content, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Look
from ui.widgets.board_controls import choose_points
from ui.widgets.knn_board import describe, note_unequal_scales, regions_of, too_little_to_classify
from ui.widgets.markup import counted

BOARD = "main"


def choose(stage: Stage) -> PointSet:
    stage.widen()
    points = choose_points(stage, BOARD, shape="moons", size=200, noise=0.7, seed=6)
    note_unequal_scales(stage, points)
    return points


def too_few(stage: Stage, points: PointSet) -> bool:
    """If so, this draws the board and says what it needs."""
    if len(points) >= len(SPLIT_PATTERN):
        return False
    stage.show(Board(points, describe(points, "A board with too few points to split")))
    missing = counted(len(SPLIT_PATTERN) - len(points), "more point")
    stage.takeaway(
        f"A split takes three points to train, one to validate and one to test. Click to add {missing}."
        if len(points)
        else too_little_to_classify(points)
    )
    return True


def draw(stage: Stage, points: PointSet, looks: np.ndarray, k: int, metric: str, title: Content) -> Board:
    """The regions come from the solid points alone."""
    training = _training_points(points, (looks == Look.SOLID).tobytes())
    alt = describe(training, f"Held-out points, drawn hollow, over the regions of {k}-NN on the training set")
    return Board(points, alt, title, regions_of(stage, training, k, metric), looks=looks)


def key(looks: np.ndarray, names: dict[Look, str]) -> Content:
    """How many points have each look, and what it means."""
    return [
        tag("span.choosing-k-key", tag(f"i.{look.name.lower()}"), f"{np.sum(looks == look):,} {name} ")
        for look, name in names.items()
    ]


@lru_cache(maxsize=64)
def _training_points(points: PointSet, mask: bytes) -> PointSet:
    """The same object each time, or the cache of regions would not know it."""
    return points.subset(np.frombuffer(mask, bool))


def program(points: PointSet, *lines: Lines) -> Lines:
    """Those lines as a whole program, with the points in X and y."""
    data = f"X = np.array({points.xy.tolist()})", f"y = np.array({points.labels.tolist()})"
    return ["import numpy as np", *data, *lines]
