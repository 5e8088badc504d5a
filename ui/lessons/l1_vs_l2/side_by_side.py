"""The regions of L1 beside those of L2."""

from dataclasses import replace

from engine.distances import DISTANCES
from ui.lessons.l1_vs_l2.board_pair import (
    Case,
    choose_shared_points,
    compared,
    explain_share,
    metric_title,
    say,
)
from ui.runtime.stage import Stage
from ui.widgets.markup import percent


def side_by_side(stage: Stage) -> None:
    points, k = choose_shared_points(stage)
    cases: list[Case] = [(k, metric, None) for metric in DISTANCES]
    l1, l2, share = compared(stage, points, *cases)
    stage.show(
        replace(l1, marked=l2.marked, title=metric_title("l1", "borders run along the axes and diagonals")),
        replace(l2, title=metric_title("l2", "borders run at any angle")),
    )
    verdict = f"L1 and L2 disagree on *{percent(share)}* of the board, shown in full color"
    verdict = verdict if share else "here L1 and L2 agree on the whole board"
    say(stage, points, k, f"Same points, same k: {verdict}.")
    prose = "Neither distance is better in general. It is a hyperparameter: try both on validation data."
    formula = r"d_1 = |\Delta x| + |\Delta y| \qquad d_2 = \sqrt{\Delta x^2 + \Delta y^2}"
    explain_share(stage, points, cases, share, prose, formula)
