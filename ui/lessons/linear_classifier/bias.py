"""The bias as a preference: make one class rare, retrain, and the border moves into it."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine import LinearModel
from engine.datasets import PLANE
from engine.geometry import disagreement
from engine.imbalance import fit_around, thinned
from engine.score_lines import zero_line
from sources import write_csv
from ui.lessons.linear_classifier import board_view
from ui.runtime.html import Content, bold, html
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Look, Shape, line
from ui.widgets.board_controls import choose_points
from ui.widgets.knn_board import describe, too_little_to_classify
from ui.widgets.markup import class_name, counted, percent, signed, stat, stats

PERCENTS_KEPT = (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 100)


def bias_as_preference(stage: Stage) -> None:
    top = stage.slot()
    points = choose_points(stage, "bias", size=300, noise=0.5, classes=2)
    alt = describe(points, "A linear classifier’s regions after one class was made rare")
    if sentence := too_little_to_classify(points):
        stage.show(Board(points, alt, regions=board_view.only_class(stage, points)))
        return stage.takeaway(sentence)

    with top:
        _make_one_class_rare(stage, points, alt)


def _make_one_class_rare(stage: Stage, points: PointSet, alt: str) -> None:
    rare, share, old_bias = _choose_imbalance(stage, points)
    kept = thinned(points.labels, rare, share)
    before, learned = _fitted(points, rare, 1), _fitted(points, rare, share)
    shown = replace(learned, bias=before.bias) if old_bias else learned
    old_regions, regions = (board_view.model_regions(stage, points, model) for model in (before, shown))
    stage.show(
        Board(
            points, alt, regions=regions, marked=disagreement(old_regions, regions)[0],
            shapes=_border(points, before), looks=np.where(kept, Look.SOLID, Look.FADED),
        )
    )  # fmt: skip

    name, row = class_name(rare, points.class_names), points.classes.index(rare)
    biases = [signed(model.bias[row]) for model in (before, shown)]
    areas = [percent(float(np.mean(picture == rare)), 0) for picture in (old_regions, regions)]
    stage.readout(
        stats(
            stat(biases[1], html("bias of ", name, f", was {biases[0]}")),
            stat(areas[1], f"of the board, was {areas[0]}"),
        )
    )
    members = points.labels == rare
    left, total = int(np.sum(kept & members)), int(np.sum(members))
    moral = " The bias is a bet against what is rare." if shown.bias[row] < before.bias[row] - 0.1 else None
    stage.takeaway(_lesson(name, left, total, biases, areas, old_bias), moral)
    if left < total:
        stage.note("Faded points are left out of training, and the area that changed class is in full color.")
        if len(points.classes) == 2:
            stage.note("The dashed line is the old border.")
    _explain(stage, points, kept, row, left / total, before, learned)


def _choose_imbalance(stage: Stage, points: PointSet) -> tuple[int, float, bool]:
    percent_kept = stage.steps(
        "kept", "Points kept of the rare class", PERCENTS_KEPT, 10, show="{}%".format,
        help="The classifier is trained again without the others",
    )  # fmt: skip
    with stage.row():
        names = {label: points.class_names[label] for label in points.classes}
        rare = stage.select("rare", "Rare", names, points.classes[1], help="The class that loses points")
        old_bias = stage.toggle(
            "old-bias",
            "Put the old bias back",
            help="Keep the new weights, but use the bias learned from all points",
        )
    return rare, percent_kept / 100, old_bias


@lru_cache(maxsize=64)
def _fitted(points: PointSet, rare: int, share: float) -> LinearModel:
    x, kept = board_view.to_plane(points, points.xy), thinned(points.labels, rare, share)
    return fit_around(x.mean(axis=0), x[kept], points.labels[kept])


def _border(points: PointSet, model: LinearModel) -> list[Shape]:
    """Two classes meet along one line, where the difference of their scores is 0."""
    W, b = model.weights, model.bias_at_origin
    ends = zero_line(W[1] - W[0], b[1] - b[0], PLANE) if len(W) == 2 else None
    return [] if ends is None else [line(board_view.to_board(points, ends), width=2.5, dashed=True)]


def _lesson(
    name: Content, left: int, total: int, biases: list[str], areas: list[str], old_bias: bool
) -> Content:
    if left == total:
        advice = (
            "Keep fewer, and watch the border." if total > 1 else "Add more, so that some can be left out."
        )
        return html(
            f"With {counted(total, 'point')} and none left out, ", name, " has a bias of ", bold(biases[0]),
            " and ", bold(areas[0]), " of the board. ", advice,
        )  # fmt: skip
    if old_bias:
        return html(
            "With the new weights but the old bias, ", name, " has ", bold(areas[1]),
            f" of the board, against {areas[0]} at first. Switch back to see what the bias alone does.",
        )  # fmt: skip
    return html(
        "When ", name, f" keeps {left:,} of its {total:,} points, its bias goes from {biases[0]} to ",
        bold(biases[1]), f" and its area from {areas[0]} to ", bold(areas[1]), ".",
    )  # fmt: skip


def _explain(
    stage: Stage, points: PointSet, kept: np.ndarray, row: int, share: float, before: LinearModel,
    after: LinearModel,
) -> None:  # fmt: skip
    changes = after.bias - before.bias
    shift = changes[row] - np.delete(changes, row).mean()
    stage.explain(
        """The bias is a class's score before it looks at the point: here, its score at the mean of all the
        points. A class that is rare in training is a poor bet, so it learns a lower bias and needs more
        evidence to win. A change of bias slides a border without turning it.

        Where classes overlap and points are plenty, keeping a share *p* of a class lowers its softmax bias
        by about ln *p* against the others. With few points left, the weights change as well.""",
        rf"\Delta b_\text{{rare}} - \Delta b_\text{{others}} = {shift:z.2f}"
        rf"\qquad \ln {share:.3g} = {np.log(share):.2f}",
        source=(thinned, fit_around),
    )
    names = [points.class_names[label] for label in points.classes]
    counts = np.bincount(points.labels[kept])[points.classes]
    table = list(zip(names, counts.tolist(), before.bias.tolist(), after.bias.tolist(), strict=True))
    header = ["class", "points kept", "bias from all points", "bias from those kept"]
    stage.export("Biases (CSV)", "biases.csv", partial(write_csv, header, table))
    stage.program(_in_python, points, points.classes[row], share)


def _in_python(points: PointSet, rare: int, share: float) -> str:
    return f"""import numpy as np
from classifier_lab.engine.imbalance import fit_around, thinned

{board_view.points_in_python(points)}
kept = thinned(labels, rare={rare}, share={share})
before = fit_around(points.mean(axis=0), points, labels)
after = fit_around(points.mean(axis=0), points[kept], labels[kept])
print(before.bias, after.bias)"""
