"""Two points, joined by a straight line and by staircases."""

import numpy as np

from engine.distances import DISTANCES, l1_distance, l2_distance
from engine.geometry import path_length, staircase
from ui.runtime.html import sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Handle, Shape, line, text
from ui.widgets.knn_board import distance_formula
from ui.widgets.markup import stat, with_minus
from ui.widgets.palette import METRIC_COLORS

L1_COLOR, L2_COLOR = METRIC_COLORS["l1"], METRIC_COLORS["l2"]


def two_points(stage: Stage) -> None:
    plane = PointSet.blank()
    # Tenths keep the printed arithmetic exact.
    a = stage.place("a", plane, default=(1 / 6, 1 / 6)).round(1)
    b = stage.place("b", plane, default=(5 / 6, 5 / 6)).round(1)
    help = "More stairs never shorten the route"
    stairs = stage.slider("stairs", "Stairs", 1, 40, 4, help=help)
    straight = stage.toggle("straight", "Show the straight line", True, help="Its length is the L2 distance")
    route = staircase(a, b, stairs)
    shapes = [line(staircase(a, b, 1), L1_COLOR, 2.5, dashed=True), line(route, L1_COLOR, 5), *_legs(a, b)]
    shapes += [line([a, b], L2_COLOR, 5)] * straight
    l1, l2 = path_length(route), float(l2_distance(a, b))
    alt = f"A and B, joined by stairs of length {l1:.2f}" + f" and a line of length {l2:.2f}" * straight
    handles = [Handle("a", a, "A"), Handle("b", b, "B")]
    stage.show(Board(plane, alt, shapes=shapes, handles=handles, grid=True))

    dx, dy = np.abs(a - b)
    if not stage.brief:
        stage.readout(tag("p.formula", f"A = {_pair(a)}"), tag("p.formula", f"B = {_pair(b)}"))
    formula = tag("p.formula", tag("span.detail", "|Δx| + |Δy| = "), f"{dx:.1f} + {dy:.1f}")
    stage.readout(stat(f"L1 = {l1:.2f}", tag(".detail", "along the axes"), L1_COLOR), formula)
    if straight:
        formula = tag("p.formula", tag("span.detail", "√(Δx² + Δy²) = "), f"√({dx:.1f}² + {dy:.1f}²)")
        stage.readout(stat(f"L2 = {l2:.2f}", tag(".detail", "the straight line"), L2_COLOR), formula)
    if dx == dy == 0:
        verdict = "A and B lie on the same spot, so both distances are *0*. Drag one away."
    elif not straight:
        verdict = f"Every route along the axes that never turns back is *{l1:.2f}* long."
    elif dx == 0 or dy == 0:
        verdict = f"Along an axis there is no corner to cut, so L1 and L2 agree: *{l1:.2f}*."
    else:
        verdict = f"Every staircase is *{l1:.2f}* long, however fine its stairs. "
        verdict += f"The straight line is *{l2:.2f}*."
    stage.takeaway(sentence(verdict))
    stage.explain(
        """L1 (Manhattan) adds up the differences along each axis. L2 (Euclidean) is the straight line.
        In the plane, L1 is between 1 and √2 times L2.""",
        *(distance_formula(a, b, metric) for metric in DISTANCES),
        source=(l1_distance, l2_distance),
    )
    stage.program(_in_python, a, b)


def _legs(a: np.ndarray, b: np.ndarray) -> list[Shape]:
    """The lengths of the two legs, written outside their corner."""
    (dx, dy), (right, up) = np.abs(b - a), np.where(b >= a, 1, -1)
    across, upward = [(a[0] + b[0]) / 2, a[1] - 0.4 * up], [b[0] + 0.5 * right, (a[1] + b[1]) / 2]
    return [text(at, f"{length:.1f}", L1_COLOR) for at, length in ((across, dx), (upward, dy)) if length]


def _in_python(a: np.ndarray, b: np.ndarray) -> Lines:
    return [
        "from classifier_lab.engine.distances import l1_distance, l2_distance",
        f"a, b = {a.tolist()}, {b.tolist()}",
        "print(l1_distance(a, b), l2_distance(a, b))",
    ]


def _pair(at: np.ndarray) -> str:
    return with_minus(f"({at[0] + 0:.1f}, {at[1] + 0:.1f})")
