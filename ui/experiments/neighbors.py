"""Nearest Neighbors: the regions, 1-NN beside k-NN, and one query's vote."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from engine import KNearestNeighbors
from engine.distances import DISTANCES
from engine.evaluation import self_accuracies
from engine.geometry import ball, disagreement, standardizing_factors
from engine.plain import plain_neighbors
from engine.voting import TIED, count_votes, vote
from ui.board import Board, Handle, Look, line
from ui.board_controls import choose_k, choose_metric, choose_points, points_csv, usable_k
from ui.knn_board import describe, note_stacked_points, regions_in_python, regions_of, too_little_to_classify
from ui.markup import Content, bold, class_name, counted, html, percent, stat, stats, tag, tally
from ui.palette import METRIC_COLORS
from ui.point_set import PointSet
from ui.stage import Stage

BOARD = "main"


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

    def board(self, stage: Stage) -> Board:
        alt = describe(self.points, f"Regions of {self.k}-NN with the {self.metric.upper()} distance")
        return Board(
            self.points, alt, regions=regions_of(stage, self.points, self.k, self.metric, self.transform)
        )


def regions(stage: Stage) -> None:
    knn = choose_classifier(stage)
    board = knn.board(stage)
    stage.show(board)
    _explain(stage, knn)
    if board.regions is None:
        return stage.takeaway(too_little_to_classify(knn.points))
    training, left_out = _report_accuracies(stage, knn)
    if sentence := too_little_to_classify(knn.points):
        stage.takeaway(sentence)
    elif knn.k == 1 and left_out is not None and left_out < training:
        stage.takeaway(
            "At k = 1 each point is its own nearest neighbor, so ", bold(percent(training)),
            " proves nothing. Asked about a point it has not seen, it gets ", bold(percent(left_out)), ".",
        )  # fmt: skip
    else:
        tied = np.count_nonzero(board.regions == TIED) / board.regions.size
        rule = "the class of its nearest point" if knn.k == 1 else f"the vote of its {knn.k} nearest points"
        hatching = html(" Votes are tied on the hatched ", bold(percent(tied)), ".") if tied else None
        stage.takeaway(f"Every spot takes {rule}.", hatching)


def compare(stage: Stage) -> None:
    knn = choose_classifier(stage)
    sides = [replace(knn, k=min(1, knn.k)), knn]
    left, right = boards = [side.board(stage) for side in sides]
    stage.show(*(replace(board, title=_title(side)) for board, side in zip(boards, sides, strict=True)))
    _explain(stage, *sides)
    if sentence := too_little_to_classify(knn.points):
        stage.takeaway(sentence)
    elif knn.k == 1:
        stage.takeaway("At k = 1 both boards show the same classifier. Raise k to see the vote at work.")
    elif left.regions is not None and right.regions is not None:
        _, share = disagreement(left.regions, right.regions)
        stage.takeaway(
            "1-NN gives every stray point a region of its own. ",
            f"A vote of {knn.k} overrules the nearest point, or ties, on ",
            bold(percent(share)), " of the board.",
        )  # fmt: skip


def query(stage: Stage) -> None:
    knn = choose_classifier(stage)
    points = knn.points
    at = stage.place("query", points, default=(0.47, 0.56))
    board = replace(knn.board(stage), handles=[Handle("query", at, "?")])
    _explain(stage, knn)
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
    stage.depth(
        f"""Drag the **?**. The {outline} grows until it holds k points, and each of them casts one vote.
        A tied vote goes to the tied class with the closest member. For the nearest point:""",
        distance_formula(at * knn.factors, points.xy[rows[0]] * knn.factors, knn.metric),
        source=(DISTANCES[knn.metric], plain_neighbors, vote),
    )


def distance_formula(a: np.ndarray, b: np.ndarray, metric: str) -> str:
    gaps = [f"{p:.4g} - {q:.4g}".replace("- -", "+ ") for p, q in zip(a, b, strict=True)]
    worked = f"|{gaps[0]}| + |{gaps[1]}|" if metric == "l1" else rf"\sqrt{{({gaps[0]})^2 + ({gaps[1]})^2}}"
    return rf"d_{metric[1]} = {worked} = {DISTANCES[metric](a, b):.3g}"


def choose_classifier(stage: Stage) -> Classifier:
    k, metric = choose_k(stage), choose_metric(stage)
    points = choose_points(stage, BOARD, noise=0.5, seed=8)
    standardized = any(points.axis_names) and stage.toggle(
        "standardize", "Standardize the features", default=not points.equal_scale,
        help="Divide each feature by its standard deviation, so that its unit does not matter",
    )  # fmt: skip
    if not points.equal_scale and not standardized:
        stage.note("The axes have different scales, and distances are in the table’s own units.")
    note_stacked_points(stage, points)
    return Classifier(points, usable_k(stage, k, len(points)), metric, standardized)


@lru_cache(maxsize=64)
def _accuracies(knn: Classifier) -> tuple[float, float | None]:
    return self_accuracies(knn.points.xy * knn.factors, knn.points.labels, knn.k, knn.metric)


def _report_accuracies(stage: Stage, knn: Classifier) -> tuple[float, float | None]:
    training, left_out = _accuracies(knn)
    stage.readout(
        stats(
            stat(percent(training), f"training accuracy on {counted(len(knn.points), 'point')}"),
            stat(
                "–" if left_out is None else percent(left_out),
                "leave-one-out: each point, judged by the rest",
            ),
        )
    )
    return training, left_out


def _title(knn: Classifier) -> Content:
    if not len(knn.points):
        return bold("No points")
    training, left_out = _accuracies(knn)
    judged = None if left_out is None else html(", leave-one-out ", bold(percent(left_out)))
    return html(bold(f"k = {knn.k}"), tag("span.muted", ": training ", bold(percent(training)), judged))


def _explain(stage: Stage, *classifiers: Classifier) -> None:
    knn = classifiers[-1]
    points = knn.points
    formulas = []
    if len(points) > 1:
        right = round((_accuracies(knn)[1] or 0) * len(points))
        formulas = [
            rf"\text{{leave-one-out}} = \frac{{{right}}}{{{len(points)}}} = {right / len(points):.3f}"
        ]
    stage.depth(
        """Training only stores the points. To classify a spot, measure its distance to every point,
        keep the k nearest and let them vote. The board does that for each of its pixels, and hatches
        those where the lead is shared.

        **Training accuracy** lets each point vote for itself. **Leave-one-out** takes the point away
        first, as a new example would be. In both, a tie goes to the tied class with the closest member.""",
        *formulas,
        source=(DISTANCES[knn.metric], plain_neighbors, count_votes),
    )
    if len(points):
        cases = [(each.k, each.metric, each.transform) for each in classifiers]
        stage.python = partial(regions_in_python, points, cases, stage.board_size)
        stage.export("Predictions (CSV)", "predictions.csv", partial(_predictions_csv, knn))


def _predictions_csv(knn: Classifier) -> bytes:
    predicted = knn.trained().predict(knn.points.xy * knn.factors)
    return points_csv(knn.points, predicted=[knn.points.class_names[label] for label in predicted])
