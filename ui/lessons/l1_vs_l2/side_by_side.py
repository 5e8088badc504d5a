"""The regions of L1 beside those of L2."""

from dataclasses import replace

from engine.distances import DISTANCES
from ui.lessons.l1_vs_l2.board_pair import (
    changed_area,
    choose_shared_points,
    explain_share,
    metric_board,
    metric_title,
)
from ui.runtime.html import bold, html
from ui.runtime.stage import Stage
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import percent


def side_by_side(stage: Stage) -> None:
    points, k = choose_shared_points(stage)
    left, right = (metric_board(stage, points, k, metric) for metric in DISTANCES)
    marked, share = changed_area(left.regions, right.regions)
    stage.show(
        replace(left, marked=marked, title=metric_title("l1", "borders run along the axes and diagonals")),
        replace(right, marked=marked, title=metric_title("l2", "borders run at any angle")),
    )
    stage.takeaway(
        too_little_to_classify(points)
        or html(
            "Same points, same k: L1 and L2 disagree on ",
            bold(percent(share)),
            " of the board, shown in full color.",
        )
    )
    explain_share(stage, points, [(k, metric, None) for metric in DISTANCES], share)
