"""One query, its k nearest points and their vote."""

from dataclasses import replace

import numpy as np

from engine.geometry import ball
from engine.plain import plain_knn
from ui.lessons.nearest_neighbors.classifier import Classifier, choose_classifier, explain
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.board import Handle, Look, line
from ui.widgets.knn_board import distance_formula, too_little_to_classify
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

    trained, scaled = knn.trained(), at * knn.factors
    (rows,), (distances,) = trained.neighbors([scaled])
    (winner,) = trained.predict([scaled])

    reach = line(
        ball(scaled, distances[-1], knn.metric) / knn.factors, METRIC_COLORS[knn.metric], 3, fill=0.1
    )
    shapes = [reach, *(line([at, to], width=1.5) for to in points.xy[rows])]
    looks = np.where(np.isin(np.arange(len(points)), rows), Look.SOLID, Look.FADED)
    stage.show(replace(board, shapes=shapes, looks=looks))

    outline = "diamond" if knn.metric == "l1" else "circle"
    unit = " in standard deviations" if knn.standardized else ""
    radius = stat(f"{distances[-1]:.3g}", f"the {outline}’s radius{unit}, out to neighbor {knn.k}")
    stage.readout(stats(stat(class_name(winner, points.class_names), "the prediction at ?"), radius))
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
