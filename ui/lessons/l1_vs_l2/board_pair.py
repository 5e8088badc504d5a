"""What the views with two boards share: their points, their titles and the area that differs."""

import numpy as np

from engine.distances import l1_distance, l2_distance
from engine.geometry import disagreement
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board
from ui.widgets.board_controls import choose_k, choose_points, usable_k
from ui.widgets.knn_board import (
    describe,
    note_unequal_scales,
    regions_in_python,
    regions_of,
    too_little_to_classify,
)
from ui.widgets.markup import share_formula
from ui.widgets.palette import METRIC_COLORS

Case = tuple[int, str, np.ndarray | None]  # k, the metric, and a change of coordinates


def choose_shared_points(stage: Stage) -> tuple[PointSet, int]:
    k = choose_k(stage, default=1)
    points = choose_points(stage, "main", size=15, noise=0.6)
    note_unequal_scales(stage, points)
    return points, usable_k(stage, k, len(points))


def compared(stage: Stage, points: PointSet, *cases: Case) -> tuple[Board, Board, float]:
    """A board for each of two cases, and the share on which they differ, which is marked on the second."""
    first, second = (regions_of(stage, points, *case) for case in cases)
    marked, share = (None, 0) if first is None or second is None else disagreement(first, second)
    alts = [describe(points, f"Regions under the {metric.upper()} distance") for _, metric, _ in cases]
    return Board(points, alts[0], regions=first), Board(points, alts[1], regions=second, marked=marked), share


def metric_title(metric: str, remark: str) -> Content:
    return bold(metric.upper(), color=METRIC_COLORS[metric]), tag("span.muted", ": ", sentence(remark))


def say(stage: Stage, points: PointSet, k: int, verdict: str) -> None:
    if k == len(points):
        verdict = f"All {k} points vote at every spot, so no distance, axis or unit matters. Lower k."
    stage.takeaway(too_little_to_classify(points) or sentence(verdict))


def explain_share(
    stage: Stage, points: PointSet, cases: list[Case], share: float, prose: str, *formulas: str
) -> None:
    """The cases come in pairs that were compared. The last formula works out one pair's share."""
    pixels = stage.board_size[0] * stage.board_size[1]
    stage.explain(
        f"{prose} The share counts the board’s pixels whose class differs between two pictures.",
        *formulas,
        rf"\text{{share}} = {share_formula(round(share * pixels), pixels)}",
        source=(l1_distance, l2_distance, disagreement),
    )
    if len(points):
        stage.program(_in_python, points, cases, stage.board_size)


def _in_python(points: PointSet, cases: list[Case], size: tuple[int, int]) -> Lines:
    return [
        regions_in_python(points, cases, size),
        "for first, second in zip(pictures[::2], pictures[1::2]):",
        '    print("share that differs", (first != second).mean())',
    ]
