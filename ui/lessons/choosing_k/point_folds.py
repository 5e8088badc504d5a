"""Cross-validation on the board, one fold at a time."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from engine.distances import DISTANCES
from engine.splits import folds_beside_the_test_set
from ui.lessons.choosing_k.fold_scores import (
    KS,
    FoldScores,
    choose_averaging,
    choose_fold,
    cross_validation_steps,
    explain_scores,
    show_scores,
    side_by_side,
)
from ui.lessons.choosing_k.split_board import (
    choose_points_to_split,
    key,
    program_on_points,
    split_board,
    too_few_to_split,
)
from ui.runtime.html import aria, setter, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Look
from ui.widgets.board_controls import choose_metric
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import percent


def point_folds(stage: Stage) -> None:
    points = choose_points_to_split(stage)
    if too_few_to_split(stage, points):
        return
    with stage.folded("Folds, k and distance"):
        wanted = stage.slider("folds", "Folds", 2, 10, 5, help="Into how many parts the points are cut")
        k = stage.steps("k", "Neighbors k", KS, 5, help="The k whose regions the board shows")
        metric = choose_metric(stage)
    folds = folds_beside_the_test_set(len(points), wanted)
    scores = _scores(stage, points, wanted)
    if k not in scores.ks:
        stage.note(f"There are too few points for k = {k}, so the board shows k = {scores.ks[-1]}.")
        k = scores.ks[-1]
    fold = choose_fold(stage, len(folds))
    stage.control(_strip(scores.accuracy[metric][scores.ks.index(k)], fold, f"k = {k}, {metric.upper()}"))
    averaged = choose_averaging(stage)

    looks = np.full(len(points), Look.SEALED)
    looks[np.concatenate(folds)] = Look.SOLID
    looks[folds[fold]] = Look.HOLLOW
    names = {Look.SOLID: "training", Look.HOLLOW: f"in fold {fold + 1}", Look.SEALED: "test, sealed"}
    stage.show(split_board(stage, points, looks, k, metric, key(looks, names)))
    show_scores(stage, scores, fold, averaged, "point", share=0.5)
    if sentence := too_little_to_classify(points):
        stage.takeaway(sentence)
    explain_scores(stage, scores, "The test points belong to no fold.")
    stage.program(_in_python, points, scores)


def _scores(stage: Stage, points: PointSet, folds: int) -> FoldScores:
    """While a point is dragged the scores wait, as their chart does."""
    return stage.hold("fold-scores", (len(points), folds), lambda: _cross_validated(points, folds))


@lru_cache(maxsize=16)
def _cross_validated(points: PointSet, folds: int) -> FoldScores:
    held_out = folds_beside_the_test_set(len(points), folds)
    runs = (
        cross_validation_steps(points.xy, points.labels, held_out, metric, "nearest") for metric in DISTANCES
    )
    return side_by_side([list(steps)[-1][1] for steps in runs])


def _strip(accuracy: np.ndarray, held_out: int, classifier: str) -> Markup:
    folds = [
        setter(
            "",
            {"fold": fold + 1},
            tag("span.k-number", fold + 1),
            " ",
            percent(share, 0),
            aria_pressed=aria(fold == held_out),
        )
        for fold, share in enumerate(accuracy)
    ]
    group = tag(".k-strip", folds, role="group", aria_label="The fold that is held out")
    help = "Each fold’s accuracy when it is held out. Click one to see it on the board."
    return tag(".control.inline", tag("span.name", classifier), group, title=help)


def _in_python(points: PointSet, scores: FoldScores) -> Lines:
    return program_on_points(
        points,
        "from classifier_lab.engine.cross_validation import fold_by_fold",
        "from classifier_lab.engine.splits import folds_beside_the_test_set",
        f"folds = folds_beside_the_test_set(len(y), {len(scores.sizes)})",
        'for metric in ("l1", "l2"):',
        f'    print(np.column_stack(list(fold_by_fold(X, y, {scores.ks}, folds, metric, "nearest"))))',
    )
