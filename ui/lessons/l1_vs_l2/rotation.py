"""Turning the axes changes the regions of L1, and not those of L2."""

from dataclasses import replace

import numpy as np

from engine.distances import DISTANCES
from engine.geometry import center_of, rotated_axes
from ui.lessons.l1_vs_l2.board_pair import (
    Case,
    choose_shared_points,
    compared,
    explain_share,
    metric_title,
    say,
)
from ui.runtime.stage import Stage
from ui.widgets.board import line, text
from ui.widgets.markup import percent
from ui.widgets.palette import SLATE


def rotation(stage: Stage) -> None:
    help = "The points stay where they are"
    degrees = stage.slider("angle", "Turn the axes", 0, 90, 30, show="{}°".format, help=help)
    points, k = choose_shared_points(stage)
    axes = rotated_axes(degrees)
    center = center_of(points.bounds)
    arms = axes * points.spans.min() * 0.42
    arrows = [line([center - arm, center + arm], SLATE, 2.5, arrow=True) for arm in arms]
    arrows += [text(center + arm * 1.1, name) for arm, name in zip(arms, "xy", strict=True)]
    boards, shares = [], {}
    for metric in DISTANCES:
        _, turned, shares[metric] = compared(stage, points, (k, metric, None), (k, metric, axes))
        title = metric_title(metric, f"*{percent(shares[metric])}* changed")
        boards.append(replace(turned, shapes=arrows, title=title))
    stage.show(*boards)
    say(stage, points, k, _verdict(degrees, **shares))
    cases: list[Case] = [(k, metric, turn) for metric in DISTANCES for turn in (None, axes)]
    prose = (
        "Take one step along the old x axis. Measured along the turned axes, only its L2 length is still 1."
    )
    cos, sin = np.abs(axes[0])
    formula = rf"d_1 = {cos:.2f} + {sin:.2f} = {cos + sin:.2f} \qquad "
    formula += rf"d_2 = \sqrt{{{cos:.2f}^2 + {sin:.2f}^2}} = {np.hypot(cos, sin):.2f}"
    explain_share(stage, points, cases, shares["l1"], prose, formula)


def _verdict(degrees: int, l1: float, l2: float) -> str:
    if degrees in (0, 90) and l1 == l2 == 0:
        return f"At {degrees}° the axes lie along the old ones, so nothing changes. Try an angle in between."
    change = (
        f"Turning the axes by {degrees}° changes *{percent(l1)}* of L1’s board and *{percent(l2)}* of L2’s"
    )
    return change + (": a diamond turns with the axes; a circle stays as it is." if l1 > l2 == 0 else ".")
