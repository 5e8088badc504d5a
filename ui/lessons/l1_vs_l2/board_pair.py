"""What the views with two boards share: their points, their titles and the area that differs."""

import numpy as np

from engine.distances import l1_distance, l2_distance
from engine.geometry import disagreement
from ui.runtime.html import Content, bold, html, tag
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board
from ui.widgets.board_controls import choose_k, choose_points, usable_k
from ui.widgets.knn_board import describe, regions_in_python, regions_of
from ui.widgets.markup import share_formula
from ui.widgets.palette import METRIC_COLORS


def choose_shared_points(stage: Stage) -> tuple[PointSet, int]:
    k = choose_k(stage, default=1)
    points = choose_points(stage, "main", size=15, noise=0.6)
    return points, usable_k(stage, k, len(points))


def metric_board(
    stage: Stage, points: PointSet, k: int, metric: str, transform: np.ndarray | None = None
) -> Board:
    alt = describe(points, f"Regions under the {metric.upper()} distance")
    return Board(points, alt, regions=regions_of(stage, points, k, metric, transform))


def metric_title(metric: str, remark: Content) -> Content:
    return html(bold(metric.upper(), color=METRIC_COLORS[metric]), tag("span.muted", ": ", remark))


def changed_area(regions: np.ndarray | None, others: np.ndarray | None) -> tuple[np.ndarray | None, float]:
    return (None, 0) if regions is None or others is None else disagreement(regions, others)


def explain_share(
    stage: Stage, points: PointSet, cases: list[tuple[int, str, np.ndarray | None]], share: float
) -> None:
    pixels = stage.board_size[0] * stage.board_size[1]
    stage.explain(
        """The distance is a choice, and so are the axes and units it is measured in. L1 suits features
        that each mean something; L2 does not care which way the axes point. Both change with the units.

        The share counts the board's pixels whose class differs between the two pictures.""",
        share_formula(round(share * pixels), pixels),
        source=(l1_distance, l2_distance, disagreement),
    )
    if len(points):
        stage.program(regions_in_python, points, cases, stage.board_size)
