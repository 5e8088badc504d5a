"""One query, its k nearest points and their vote."""

from dataclasses import replace

import numpy as np

from engine.geometry import ball
from engine.plain import plain_knn
from engine.voting import TIED, outright_winner
from ui.lessons.nearest_neighbors.classifier import Classifier, choose_classifier, explain
from ui.runtime.html import tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.board import Board, Handle, Look, line
from ui.widgets.board_controls import generated_points
from ui.widgets.knn_board import describe, distance_formula, only_added_to, too_little_to_classify
from ui.widgets.markup import class_name, marker, stat, stats, tally
from ui.widgets.palette import METRIC_COLORS

THREE_CLOUDS = generated_points("blobs", 30, 0.2, 3, 8)  # the board of the challenge


def query(stage: Stage) -> None:
    knn = choose_classifier(stage)
    points = knn.points
    at = stage.place("query", points, default=(0.5, 0.48))
    voted = stage.toggle("vote", "Show the vote", True, help="Off: only the points, so that you can guess")
    handles = [Handle("query", at, "?")]
    board = Board(points, describe(points, "A query among labeled points"), handles=handles)
    explain(stage, knn)
    if not (len(points) and voted):
        stage.show(board)
        return stage.takeaway(too_little_to_classify(points) or "Which class will the ? get? Show the vote.")

    trained, scaled = knn.trained(), at * knn.factors
    (rows,), (distances,) = trained.neighbors([scaled])
    (winner,) = trained.predict([scaled])

    reach = line(
        ball(scaled, distances[-1], knn.metric) / knn.factors, METRIC_COLORS[knn.metric], 3, fill=0.1
    )
    shapes = [reach, *(line([at, to], width=1.5) for to in points.xy[rows])]
    looks = np.where(np.isin(np.arange(len(points)), rows), Look.SOLID, Look.FADED)
    stage.show(replace(knn.board(stage), handles=handles, shapes=shapes, looks=looks))

    outline = "diamond" if knn.metric == "l1" else "circle"
    unit = " in standard deviations" if knn.standardized else ""
    radius = stat(f"{distances[-1]:.3g}", f"the {outline}’s radius{unit}, out to neighbor {knn.k}")
    if stage.brief:
        ballots = tag(".nearest-neighbors-ballots", map(marker, np.sort(points.labels[rows])))
        stage.readout(ballots, tag("p.formula", tally(points.labels[rows], winner, points.class_names)))
    else:
        stage.readout(stats(stat(class_name(winner, points.class_names), "the prediction at ?"), radius))
    is_tied = bool(outright_winner(np.bincount(points.labels[rows])) == TIED)
    stage.goal("tied-vote", is_tied, fair=lambda: knn.k == 5 and only_added_to(THREE_CLOUDS, points))
    voters = "The nearest point decides. " if knn.k == 1 else f"The {knn.k} nearest points vote. "
    stage.takeaway(voters, tally(points.labels[rows], winner, points.class_names), ".")
    stage.explain(
        f"""Drag the **?**. The {outline} grows until it holds k points, and each of them casts one vote.
        A tied vote goes to the tied class with the closest member. For the nearest point:""",
        distance_formula(scaled, points.xy[rows[0]] * knn.factors, knn.metric),
        source=(plain_knn,),
    )
    stage.program(_in_python, knn, scaled)


def _in_python(knn: Classifier, at: np.ndarray) -> Lines:
    names = np.array(knn.points.class_names)[knn.points.labels]
    return [
        "import numpy as np",
        "from classifier_lab.engine import KNearestNeighbors",
        f"X = np.array({(knn.points.xy * knn.factors).tolist()})",
        f"y = np.array({names.tolist()})",
        f'knn, query = KNearestNeighbors(k={knn.k}, metric="{knn.metric}").train(X, y), {at.tolist()}',
        "(rows,), (distances,) = knn.neighbors([query])",
        'print("votes", *y[rows], "prediction", *knn.predict([query]), "radius", distances[-1])',
    ]
