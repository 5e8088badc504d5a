"""Cross-validation on the board, one fold at a time."""

import time
from functools import lru_cache, partial

import numpy as np
from markupsafe import Markup

from engine.distances import DISTANCES
from engine.evaluation import accuracy_by_k
from engine.splits import NO_FOLD, accuracy_on_part, deal, folds_beside_the_test_set
from ui.board import Look
from ui.board_controls import choose_metric
from ui.experiments.choosing_k.fold_scores import (
    KS,
    FoldScores,
    choose_averaging,
    choose_fold,
    explain_scores,
    show_scores,
    usable_ks,
)
from ui.experiments.choosing_k.split_board import (
    choose_points_to_split,
    key,
    points_in_python,
    split_board,
    too_few_to_split,
)
from ui.knn_board import too_little_to_classify
from ui.markup import aria, percent, setter, tag
from ui.point_set import PointSet
from ui.stage import Stage


def point_folds(stage: Stage) -> None:
    points = choose_points_to_split(stage)
    if too_few_to_split(stage, points):
        return
    with stage.folded("Folds, k and distance"):
        wanted = stage.slider("folds", "Folds", 2, 10, 5, help="Into how many parts the points are cut")
        k = stage.steps("k", "Neighbors k", KS, 5, help="The k whose regions the board shows")
        metric = choose_metric(stage)
    fold_of = folds_beside_the_test_set(len(points), wanted)
    scores = _scores(stage, points, wanted)
    if k not in scores.ks:
        stage.note(f"There are too few points for k = {k}, so the board shows k = {scores.ks[-1]}.")
        k = scores.ks[-1]
    fold = choose_fold(stage, len(scores.sizes))
    stage.panel.append(
        _strip(scores.accuracy[metric][scores.ks.index(k)], fold, f"k = {k}, {metric.upper()}")
    )
    averaged = choose_averaging(stage)

    looks = np.select([fold_of == fold, fold_of == NO_FOLD], [Look.HOLLOW, Look.SEALED], Look.SOLID)
    names = {Look.SOLID: "training", Look.HOLLOW: f"in fold {fold + 1}", Look.SEALED: "test, sealed"}
    stage.show(split_board(stage, points, looks, k, metric, key(looks, names)))
    show_scores(stage, scores, fold, averaged, "point", share=0.5)
    if sentence := too_little_to_classify(points):
        stage.takeaway(sentence)
    explain_scores(stage, scores, "The test points belong to no fold.", accuracy_by_k, deal)
    stage.python = partial(_in_python, points, scores)


def _scores(stage: Stage, points: PointSet, folds: int) -> FoldScores:
    """While a point is dragged the scores wait, as their chart does."""
    earlier = stage.state.memory.get("fold-scores")
    if stage.workspace.message.dragging and isinstance(earlier, tuple) and earlier[0] == (len(points), folds):
        return earlier[1]
    scores = _cross_validated(points, folds)
    stage.state.memory["fold-scores"] = (len(points), folds), scores
    return scores


@lru_cache(maxsize=16)
def _cross_validated(points: PointSet, folds: int) -> FoldScores:
    start = time.perf_counter()
    fold_of = folds_beside_the_test_set(len(points), folds)
    in_use = fold_of != NO_FOLD
    sizes = np.bincount(fold_of[in_use])
    ks = usable_ks(sizes)
    turns = [(in_use & (fold_of != fold), fold_of == fold) for fold in range(len(sizes))]
    accuracy = {
        metric: np.column_stack(
            [accuracy_on_part(points.xy, points.labels, *rows, ks, metric) for rows in turns]
        )
        for metric in DISTANCES
    }
    return FoldScores(ks, sizes, accuracy, time.perf_counter() - start)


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


def _in_python(points: PointSet, scores: FoldScores) -> str:
    return "\n".join([
        "import numpy as np",
        "from classifier_lab.engine.splits import NO_FOLD, folds_beside_the_test_set, accuracy_on_part",
        "",
        *points_in_python(points),
        f"fold_of, ks = folds_beside_the_test_set(len(y), {len(scores.sizes)}), {scores.ks}",
        'for metric in ("l1", "l2"):',
        f"    for fold in range({len(scores.sizes)}):",
        "        train = (fold_of != fold) & (fold_of != NO_FOLD)",
        "        print(metric, fold + 1, accuracy_on_part(X, y, train, fold_of == fold, ks, metric))",
    ])  # fmt: skip
