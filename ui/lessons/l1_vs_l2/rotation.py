"""Turning the axes changes the regions of L1, and not those of L2."""

from dataclasses import replace

from engine.distances import DISTANCES
from engine.geometry import center_of, rotated_axes
from ui.lessons.l1_vs_l2.board_pair import (
    changed_area,
    choose_shared_points,
    explain_share,
    metric_board,
    metric_title,
)
from ui.runtime.html import bold, html
from ui.runtime.stage import Stage
from ui.widgets.board import line, text
from ui.widgets.knn_board import regions_of, too_little_to_classify
from ui.widgets.markup import percent
from ui.widgets.palette import SLATE


def rotation(stage: Stage) -> None:
    degrees = stage.slider(
        "angle", "Turn the axes", 0, 90, 30, show="{}°".format, help="The points stay where they are"
    )
    points, k = choose_shared_points(stage)
    axes = rotated_axes(degrees)
    center = center_of(points.bounds)
    arms = axes * points.spans.min() * 0.42
    arrows = [line([center - arm, center + arm], SLATE, 2.5, arrow=True) for arm in arms]
    arrows += [text(center + arm * 1.1, name) for arm, name in zip(arms, "xy", strict=True)]
    boards, shares = [], {}
    for metric in DISTANCES:
        board = metric_board(stage, points, k, metric, axes)
        marked, shares[metric] = changed_area(board.regions, regions_of(stage, points, k, metric))
        title = metric_title(metric, html(bold(percent(shares[metric])), " of the board changed"))
        boards.append(replace(board, marked=marked, shapes=arrows, title=title))
    stage.show(*boards)
    if sentence := too_little_to_classify(points):
        stage.takeaway(sentence)
    elif degrees in (0, 90):
        stage.takeaway(
            f"At {degrees}° the axes lie along the old ones, so nothing changes. Try an angle in between."
        )
    else:
        stage.takeaway(
            f"Turning the axes by {degrees}° changes ", bold(percent(shares["l1"])), " of L1’s board and ",
            bold(percent(shares["l2"])), " of L2’s: a diamond turns with the axes; a circle stays as it is.",
        )  # fmt: skip
    explain_share(stage, points, [(k, metric, axes) for metric in DISTANCES], shares["l1"])
