"""A diamond and a circle grow from one query, each until it touches a point."""

from dataclasses import replace

import numpy as np

from engine.distances import DISTANCES, l1_distance, l2_distance, rounding_slack
from engine.geometry import ball
from engine.plain import NearestNeighbor
from ui.runtime.html import sentence
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Handle, Look, line
from ui.widgets.board_controls import offer_tools
from ui.widgets.knn_board import describe, distance_formula, only_added_to, too_little_to_classify
from ui.widgets.markup import class_name, stat
from ui.widgets.palette import METRIC_COLORS

PAIR = PointSet(np.array([[-2.0, -1.0], [2.0, 1.0]]), np.arange(2))  # the board of the challenge


def growing(stage: Stage) -> None:
    if stage.button("grow", "Grow from the query", primary=True, help="Watch both shapes grow from nothing"):
        stage.set("grown", 0)
        stage.set("growing", True)
    if stage.stored("growing"):
        stage.set("grown", stage.animate(stage.number("grown", 0, 100, 100), 100, speed=3))
        stage.set("growing", stage.value("grown") != 100)
    help = "Each shape stops at its first point"
    grown = stage.slider("grown", "Grown", 0, 100, 100, show="{}%".format, help=help)
    points = stage.points("rivals", _rivals)
    offer_tools(stage, points)
    at = stage.place("centre", points, default=(0.5, 0.5))
    board = Board(points, describe(points, "A diamond and a circle around a query"), grid=True)
    board = replace(board, handles=[Handle("centre", at, "?")])
    if not len(points):
        stage.show(board)
        return stage.takeaway(too_little_to_classify(points))

    distances = {metric: distance(points.xy, at) for metric, distance in DISTANCES.items()}
    reach = {metric: float(each.min()) for metric, each in distances.items()}
    closest = {m: distances[m] - reach[m] <= rounding_slack(at, distances[m]) for m in DISTANCES}
    shared = closest["l1"] & closest["l2"]  # a shape can touch several points at once
    nearest = {metric: int((shared if shared.any() else closest[metric]).argmax()) for metric in DISTANCES}
    radius = max(reach.values()) * (grown / 100)
    touched = [metric for metric in DISTANCES if radius >= reach[metric]]
    shapes = [line(ball(at, min(radius, reach[m]), m), METRIC_COLORS[m], 3.5, fill=0.1) for m in DISTANCES]
    looks = np.where(
        np.any([closest[m] & (m in touched) for m in DISTANCES], axis=0), Look.RINGED, Look.SOLID
    )
    stage.show(replace(board, shapes=shapes, looks=looks))

    winner = {metric: class_name(points.labels[row], points.class_names) for metric, row in nearest.items()}
    for metric, outline in (("l1", "diamond"), ("l2", "circle")):
        words = ("touches ", winner[metric]) if metric in touched else "is still growing"
        size = f"{metric.upper()} = {min(radius, reach[metric]):.2f}"
        stage.readout(stat(size, (f"the {outline} ", words), METRIC_COLORS[metric]))
    if len(touched) < 2:
        verdict = "All points at one distance from the query form a diamond under L1 and a circle under L2."
    elif nearest["l1"] == nearest["l2"]:
        verdict = "Here both shapes touch the same $l1 point. Drag the ? to find a disagreement."
    else:
        article = "another" if winner["l1"] == winner["l2"] else "a"
        verdict = (
            f"One query, two nearest neighbors: L1 picks a *$l1* point, and L2 picks {article} *$l2* one."
        )
    stage.takeaway(sentence(verdict, **winner))
    stage.goal("metrics-disagree", set(nearest.values()) == {0, 1}, fair=lambda: only_added_to(PAIR, points))
    stage.explain(
        "The diamond reaches farthest along the axes, so L1 favors points that differ in one feature only.",
        *(distance_formula(at, points.xy[row], metric) for metric, row in nearest.items()),
        source=(l1_distance, l2_distance, NearestNeighbor),
    )
    stage.program(_in_python, points, at)


def _in_python(points: PointSet, at: np.ndarray) -> Lines:
    return [
        "import numpy as np",
        "from classifier_lab.engine.distances import l1_distance, l2_distance",
        f"X, query = np.array({points.xy.tolist()}), {at.tolist()}",
        f"y = np.array({[points.class_names[label] for label in points.labels]})",
        "for distance in (l1_distance, l2_distance):",
        "    distances = distance(X, query).round(9)",
        "    print(distances.min(), *y[distances == distances.min()])",
    ]


def _rivals() -> PointSet:
    """One point on an axis and one on a diagonal, where the two metrics differ most."""
    xy = [[3.4, 0], [-2.1, 2.0], [-4.8, -1.6], [1.8, -3.7], [4.3, 3.1], [-2.6, -3.4]]
    return PointSet(np.array(xy), np.array([0, 1, 2, 1, 2, 0]))
