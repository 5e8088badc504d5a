"""One query, its k nearest points and their vote."""

from dataclasses import replace

import numpy as np

from engine.distances import DISTANCES
from engine.geometry import ball
from engine.plain import plain_neighbors
from engine.voting import vote
from ui.lessons.nearest_neighbors.classifier import choose_classifier, explain
from ui.runtime.stage import Stage
from ui.widgets.board import Handle, Look, line
from ui.widgets.knn_board import (
    distance_formula,
    too_little_to_classify,
)
from ui.widgets.markup import class_name, stat, stats, tally
from ui.widgets.palette import METRIC_COLORS


def query(stage: Stage) -> None:
    knn = choose_classifier(stage)
    points = knn.points
    at = stage.place("query", points, default=(0.47, 0.56))
    board = replace(knn.board(stage), handles=[Handle("query", at, "?")])
    explain(stage, knn)
    if not len(points):
        stage.show(board)
        return stage.takeaway(too_little_to_classify(points))

    trained = knn.trained()
    (rows,), (distances,) = trained.neighbors([at * knn.factors])
    (winner,) = trained.predict([at * knn.factors])
    reach = ball(at * knn.factors, distances[-1], knn.metric) / knn.factors
    shapes = [
        line(reach, METRIC_COLORS[knn.metric], 3, fill=0.1),
        *(line([at, to], width=1.5) for to in points.xy[rows]),
    ]
    looks = np.where(np.isin(np.arange(len(points)), rows), Look.SOLID, Look.FADED)
    stage.show(replace(board, shapes=shapes, looks=looks))

    outline = "diamond" if knn.metric == "l1" else "circle"
    stage.readout(
        stats(
            stat(class_name(winner, points.class_names), "the prediction at ?"),
            stat(f"{distances[-1]:.3g}", f"the {outline}’s radius, out to neighbor {knn.k}"),
        )
    )
    voters = "The nearest point decides. " if knn.k == 1 else f"The {knn.k} nearest points vote. "
    stage.takeaway(voters, tally(points.labels[rows], winner, points.class_names), ".")
    stage.explain(
        f"""Drag the **?**. The {outline} grows until it holds k points, and each of them casts one vote.
        A tied vote goes to the tied class with the closest member. For the nearest point:""",
        distance_formula(at * knn.factors, points.xy[rows[0]] * knn.factors, knn.metric),
        source=(DISTANCES[knn.metric], plain_neighbors, vote),
    )
