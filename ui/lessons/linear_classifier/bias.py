"""The bias as a preference: make one class rare, retrain, and the border moves into it."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine import LinearModel
from engine.imbalance import fit_around, thinned
from sources import write_csv
from ui.lessons.linear_classifier import board_view, programs
from ui.runtime.html import html, sentence, tag
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import INK, Board, Look, Shape
from ui.widgets.board_controls import choose_points
from ui.widgets.knn_board import describe
from ui.widgets.markup import class_name, counted, percent, signed, stat, stats

PERCENTS_KEPT = (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 100)


def bias_as_preference(stage: Stage) -> None:
    top, readout = stage.slot(), stage.slot()
    points = choose_points(stage, "bias", size=300, noise=0.5, classes=2)
    alt = describe(points, "A linear classifier’s regions after one class was made rare")
    if len(points.classes) < 2:
        return board_view.show_untrainable(stage, points, alt)
    with top:
        rare, share, old_bias = _choose_imbalance(stage, points)

    kept, row = thinned(points.labels, rare, share), points.classes.index(rare)
    left, total = int(np.sum(points.labels[kept] == rare)), int(np.sum(points.labels == rare))
    before, learned = _fitted(points, rare, 1), _fitted(points, rare, share)
    shown = replace(learned, bias=before.bias) if old_bias else learned
    old, new = (board_view.model_regions(stage, points, model) for model in (before, shown))

    looks, border = np.where(kept, Look.SOLID, Look.FADED), _border(points, before)
    stage.show(Board(points, alt, regions=new, marked=old != new, shapes=border, looks=looks))
    name = class_name(rare, points.class_names)
    first_bias, bias = signed(before.bias[row]), signed(shown.bias[row])
    first_share, new_share = (float(np.mean(regions == rare)) for regions in (old, new))
    first_area, area = percent(first_share, 0), percent(new_share, 0)
    with readout:
        was = [tag("", f"was {first}") if left < total else None for first in (first_bias, first_area)]
        stage.readout(stats(stat(bias, html("bias of ", name, was[0])), stat(area, ["of the board", was[1]])))

    if left == total:
        words = f"With {counted(total, 'point')} and none left out, $name has a bias of *{bias}* and "
        words += f"*{area}* of the board. "
        words += (
            "Keep fewer, and watch the border." if total > 1 else "Add more, so that some can be left out."
        )
    elif old_bias:
        words = f"With the new weights but the old bias, $name has *{area}* of the board, "
        words += f"against {first_area} at first. Switch back to see what the bias alone does."
    else:
        words = f"When $name keeps {left:,} of its {total:,} points, its bias goes from {first_bias} to "
        words += f"*{bias}* and its area from {first_area} to *{area}*."
        if shown.bias[row] < before.bias[row] - 0.1 and new_share < first_share and area != first_area:
            words += " The bias is a bet against what is rare."
    stage.takeaway(sentence(words, name=name))
    if left < total:
        stage.note("Faded points are left out of training, and the area that changed class is in full color.")
        if border:
            stage.note("The dashed line is the old border.")
    _explain(stage, learned.bias - before.bias, row, left / total)
    stage.export("Biases (CSV)", "biases.csv", partial(_csv, points, kept, before, learned))
    stage.program(programs.bias, points, rare, share, old_bias, stage.board_size)


def _choose_imbalance(stage: Stage, points: PointSet) -> tuple[int, float, bool]:
    help = "The classifier is trained again without the others"
    kept = stage.steps("kept", "Points kept of one class", PERCENTS_KEPT, 10, show="{}%".format, help=help)
    with stage.row():
        names = {label: points.class_names[label] for label in points.classes}
        rare = stage.select("rare", "Rare", names, points.classes[1], help="The class that loses points")
        help = "Keep the new weights, but use the bias learned from all points"
        return rare, kept / 100, stage.toggle("old-bias", "Put the old bias back", help=help)


@lru_cache(maxsize=64)
def _fitted(points: PointSet, rare: int, share: float) -> LinearModel:
    (x, _), kept = board_view.examples(points), thinned(points.labels, rare, share)
    return fit_around(x.mean(axis=0), x[kept], points.labels[kept])


def _border(points: PointSet, model: LinearModel) -> list[Shape]:
    """Two classes meet along one line, where the difference of their scores is 0."""
    W, b = model.weights, model.bias_at_origin
    return board_view.dashed_line(points, W[1] - W[0], b[1] - b[0], INK, 2.5) if len(W) == 2 else []


def _explain(stage: Stage, changes: np.ndarray, row: int, share: float) -> None:
    shift = changes[row] - np.delete(changes, row).mean()
    stage.explain(
        """The bias is a class's score before it looks at the point: here, its score at the mean of all the
        points. A class that is rare in training is a poor bet, so it usually learns a lower bias and needs
        more evidence to win. A change of bias slides a border without turning it.

        Where classes overlap and points are plenty, keeping a share *p* of a class lowers its softmax bias
        by about ln *p* against the others. With few points left, the weights change as well.""",
        rf"\Delta b_\text{{rare}} - \Delta b_\text{{others}} = {shift:z.2f}"
        rf"\qquad \ln {share:.3g} = {np.log(share):.2f}",
        source=(thinned, fit_around),
    )


def _csv(points: PointSet, kept: np.ndarray, before: LinearModel, after: LinearModel) -> bytes:
    names = [points.class_names[label] for label in points.classes]
    counts = np.bincount(points.labels[kept])[points.classes]
    table = zip(names, counts.tolist(), before.bias.tolist(), after.bias.tolist(), strict=True)
    return write_csv(["class", "points kept", "bias from all points", "bias from those kept"], table)
