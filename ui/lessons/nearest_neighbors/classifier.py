"""The classifier that every view shows, its controls and its explanation."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from engine import KNearestNeighbors
from engine.evaluation import self_accuracies_from
from engine.geometry import standardizing_factors
from engine.plain import NearestNeighbor, plain_knn, plain_regions
from engine.voting import TIED, count_votes, outright_winner
from ui.runtime.html import Content
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets import knn_board
from ui.widgets.board import Board
from ui.widgets.board_controls import choose_k, choose_metric, choose_points, points_csv, usable_k
from ui.widgets.markup import share_formula


@dataclass(frozen=True)
class Classifier:
    """k-NN on the board's points, as the controls have set it."""

    points: PointSet
    k: int
    metric: str
    standardized: bool

    @property
    def factors(self) -> np.ndarray:
        return standardizing_factors(self.points.xy) if self.standardized else np.ones(2)

    @property
    def transform(self) -> np.ndarray | None:
        return np.diag(self.factors) if self.standardized else None

    def trained(self) -> KNearestNeighbors:
        return KNearestNeighbors(self.k, self.metric).train(self.points.xy * self.factors, self.points.labels)

    def board(self, stage: Stage, title: Content = None) -> Board:
        alt = f"Regions of {self.k}-NN with the {self.metric.upper()} distance"
        regions = knn_board.regions_of(stage, self.points, self.k, self.metric, self.transform)
        return Board(self.points, knn_board.describe(self.points, alt), title, regions)


def choose_classifier(stage: Stage) -> Classifier:
    k, metric = choose_k(stage), choose_metric(stage)
    points = choose_points(stage, "main", noise=0.5, seed=8)
    help = "Divide each feature by its standard deviation, so that its unit does not matter"
    standardized = any(points.axis_names) and stage.toggle(
        "standardize", "Standardize the features", not points.equal_scale, help=help
    )
    if not standardized:
        knn_board.note_unequal_scales(stage, points)
    knn_board.note_stacked_points(stage, points)
    return Classifier(points, usable_k(stage, k, len(points)), metric, standardized)


def accuracies(knn: Classifier) -> tuple[float, float | None]:
    return _judged_on_itself(knn)[0]


def tied_votes(knn: Classifier) -> int:
    """At how many of its own points. Each breaks its own tie, which says nothing about the classifier."""
    return _judged_on_itself(knn)[1]


@lru_cache(maxsize=64)
def _judged_on_itself(knn: Classifier) -> tuple[tuple[float, float | None], int]:
    points, trained = knn.points, knn.trained()
    rows = knn_board.neighbors_of_each(trained, points.xy * knn.factors, points.drawing)
    votes = count_votes(points.labels[rows[:, : knn.k]], len(points.class_names))
    ties = int(np.count_nonzero(outright_winner(votes) == TIED))
    return self_accuracies_from(trained, rows, points.labels), ties


def explain(stage: Stage, *classifiers: Classifier) -> None:
    knn = classifiers[-1]
    points, formulas = knn.points, []
    if len(points) > 1:
        right = round((accuracies(knn)[1] or 0) * len(points))
        formulas = [rf"\text{{leave-one-out}} = {share_formula(right, len(points))}"]
    stage.explain(
        """Training only stores the points. To classify a spot, measure its distance to every point,
        keep the k nearest and let them vote. The board does that for each of its pixels, and hatches
        those where the lead is shared.

        **Training accuracy** lets each point vote for itself. **Leave-one-out** takes the point away
        first, as a new example would be. In both, a tie goes to the tied class with the closest member.""",
        *formulas,
        source=(NearestNeighbor, plain_knn, plain_regions),
    )
    if len(points):
        stage.program(in_python, classifiers, stage.board_size)
        stage.export("Predictions (CSV)", "predictions.csv", partial(_predictions_csv, knn))


def in_python(classifiers: tuple[Classifier, ...], size: tuple[int, int]) -> Lines:
    knn, cases = classifiers[-1], [(each.k, each.metric, each.transform) for each in classifiers]
    return [
        "import numpy as np",
        "from classifier_lab.engine.evaluation import self_accuracies",
        knn_board.regions_in_python(knn.points, cases, size),
        f"X = np.array(points) * {knn.factors.tolist()}" if knn.standardized else "X = np.array(points)",
        f"for k in {[each.k for each in classifiers]}:",
        f'    print("training and leave-one-out", *self_accuracies(X, labels, k, "{knn.metric}"))',
        'print("share tied", np.mean(pictures[0] == -1))'
        if len(classifiers) == 1
        else 'print("share that differs", np.mean(pictures[0] != pictures[1]))',
    ]


def _predictions_csv(knn: Classifier) -> bytes:
    predicted = knn.trained().predict(knn.points.xy * knn.factors)
    return points_csv(knn.points, predicted=[knn.points.class_names[label] for label in predicted])
