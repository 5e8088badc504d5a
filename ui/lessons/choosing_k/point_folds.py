"""Cross-validation on the board, one fold at a time."""

from functools import lru_cache

import numpy as np

from engine.distances import DISTANCES
from engine.splits import folds_beside_the_test_set
from ui.lessons.choosing_k import fold_scores, split_board
from ui.lessons.choosing_k.fold_scores import KS, FoldScores, cross_validation_steps, side_by_side
from ui.runtime.html import Content, aria, setter, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Look
from ui.widgets.board_controls import choose_metric
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import percent


def point_folds(stage: Stage) -> None:
    points = split_board.choose(stage)
    if split_board.too_few(stage, points):
        return
    with stage.folded("Folds, k and distance"):
        wanted = stage.slider("folds", "Folds", 2, 10, 5, help="Into how many parts the points are cut")
        k = stage.steps("k", "Neighbors k", KS, 5, help="The k whose regions the board shows")
        metric = choose_metric(stage)
    folds = folds_beside_the_test_set(len(points), wanted)
    scores = stage.hold("fold-scores", (len(points), wanted), lambda: _cross_validated(points, wanted))
    if k not in scores.ks:
        stage.note(f"There are too few points for k = {k}, so the board shows k = {scores.ks[-1]}.")
        k = scores.ks[-1]
    fold = fold_scores.choose_fold(stage, len(folds))
    stage.control(_strip(scores.accuracy[metric][scores.ks.index(k)], fold, f"k = {k}, {metric.upper()}"))
    averaged = fold_scores.choose_averaging(stage)

    looks = np.full(len(points), Look.SEALED)
    looks[np.concatenate(folds)] = Look.SOLID
    looks[folds[fold]] = Look.HOLLOW
    names = {Look.SOLID: "training", Look.HOLLOW: f"in fold {fold + 1}", Look.SEALED: "test, sealed"}
    stage.show(split_board.draw(stage, points, looks, k, metric, split_board.key(looks, names)))
    fold_scores.show(stage, scores, fold, averaged, "point", share=0.5)
    if advice := too_little_to_classify(points):
        stage.takeaway(advice)
    fold_scores.explain(stage, scores, "The test points belong to no fold.")
    stage.program(_in_python, points, scores)


@lru_cache(maxsize=16)
def _cross_validated(points: PointSet, folds: int) -> FoldScores:
    held_out = folds_beside_the_test_set(len(points), folds)
    runs = (
        cross_validation_steps(points.xy, points.labels, held_out, metric, "nearest") for metric in DISTANCES
    )
    return side_by_side([list(steps)[-1][1] for steps in runs])


def _strip(accuracy: np.ndarray, held_out: int, classifier: str) -> Content:
    buttons = []
    for fold, share in enumerate(accuracy):
        face = tag("span.choosing-k-number", fold + 1), f" {percent(share, 0)}"
        buttons.append(setter("", {"fold": fold + 1}, face, aria_pressed=aria(fold == held_out)))
    group = tag(".choosing-k-strip", buttons, role="group", aria_label="The fold that is held out")
    help = "Each fold’s accuracy when it is held out. Click one to see it on the board."
    return tag(".control.inline", tag("span.name", classifier), group, title=help)


def _in_python(points: PointSet, scores: FoldScores) -> Lines:
    return split_board.program(
        points,
        "from classifier_lab.engine.cross_validation import fold_by_fold",
        "from classifier_lab.engine.splits import folds_beside_the_test_set",
        f"folds = folds_beside_the_test_set(len(y), {len(scores.sizes)})",
        'for metric in ("l1", "l2"):',
        f'    print(np.column_stack(list(fold_by_fold(X, y, {scores.ks}, folds, metric, "nearest"))))',
    )
