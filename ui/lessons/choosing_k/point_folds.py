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
from ui.scenes.point_set import MAX_POINTS, PointSet
from ui.widgets.board import Look
from ui.widgets.board_controls import choose_metric
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import percent

NO_FOLD = 0  # the test points'


def point_folds(stage: Stage) -> None:
    points = split_board.choose(stage)
    with stage.folded("Folds, k and distance"):
        wanted = stage.slider("folds", "Folds", 2, 10, 5, help="Into how many parts the points are cut")
        k = stage.steps("k", "Neighbors k", KS, 5, help="The k whose regions the board shows")
        metric = choose_metric(stage)
    fold_of = _fold_numbers(points, wanted)
    numbers = np.setdiff1d(fold_of, NO_FOLD).tolist()
    looks = np.where(fold_of == NO_FOLD, Look.SEALED, Look.SOLID)
    written = np.where(fold_of == NO_FOLD, "test", fold_of.astype(object))
    split_board.offer_points(stage, points, looks, {"fold": written})
    if len(numbers) < 2:
        return split_board.ask_for_points(stage, points, looks, "Cross-validation needs points in two folds.")
    if len(numbers) < wanted:
        stage.note(f"Only {len(numbers)} of the {wanted} folds hold points, so the empty ones are left out.")
    scores = stage.hold("fold-scores", fold_of.tobytes(), lambda: _cross_validated(points, wanted))
    if k not in scores.ks:
        stage.note(f"There are too few points for k = {k}, so the board shows k = {scores.ks[-1]}.")
        k = scores.ks[-1]
    fold = fold_scores.choose_fold(stage, numbers)
    stage.control(_strip(scores, k, metric, numbers[fold]))
    averaged = fold_scores.choose_averaging(stage)

    looks[fold_of == numbers[fold]] = Look.HOLLOW
    names = {Look.SOLID: "training", Look.HOLLOW: f"in fold {numbers[fold]}", Look.SEALED: "test, sealed"}
    stage.show(split_board.draw(stage, points, looks, k, metric, split_board.key(looks, names)))
    fold_scores.show(stage, scores, fold, averaged, "point", share=0.5)
    if advice := too_little_to_classify(split_board.unsealed(points, looks)):
        stage.takeaway(advice)
    fold_scores.explain(stage, scores, "The test points belong to no fold.")
    stage.program(_in_python, points, looks, fold_of, scores)


def _fold_numbers(points: PointSet, folds: int) -> np.ndarray:
    """They go by the seat, so a point keeps its fold when others come and go."""
    of_seat = np.full(MAX_POINTS, NO_FOLD)
    for number, seats in enumerate(folds_beside_the_test_set(MAX_POINTS, folds), start=1):
        of_seat[seats] = number
    return of_seat[points.seats]


@lru_cache(maxsize=16)
def _cross_validated(points: PointSet, folds: int) -> FoldScores:
    fold_of = _fold_numbers(points, folds)
    held_out = {int(number): np.flatnonzero(fold_of == number) for number in np.setdiff1d(fold_of, NO_FOLD)}
    runs = (
        cross_validation_steps(points.xy, points.labels, held_out, metric, "nearest") for metric in DISTANCES
    )
    return side_by_side([scores for steps in runs for _, scores in steps if scores])


def _strip(scores: FoldScores, k: int, metric: str, held_out: int) -> Content:
    buttons = []
    for number, share in zip(scores.numbers, scores.accuracy[metric][scores.ks.index(k)], strict=True):
        face = tag("span.choosing-k-number", number), f" {percent(share, 0)}"
        buttons.append(setter("", {"fold": number}, face, aria_pressed=aria(number == held_out)))
    group = tag(".choosing-k-strip", buttons, role="group", aria_label="The fold that is held out")
    help = "Each fold’s accuracy when it is held out. Click one to see it on the board."
    return tag(".control.inline", tag("span.name", f"k = {k}, {metric.upper()}"), group, title=help)


def _in_python(points: PointSet, looks: np.ndarray, fold_of: np.ndarray, scores: FoldScores) -> Lines:
    lines = [
        "from classifier_lab.engine.cross_validation import fold_by_fold",
        "folds = [np.flatnonzero(fold == number) for number in np.unique(fold)]  # no test point is here",
        'for metric in ("l1", "l2"):',
        f'    table = np.column_stack(list(fold_by_fold(X, y, {scores.ks}, folds, metric, "nearest")))',
        "    print(metric, table, table.mean(axis=1))  # a row for each k",
    ]
    return split_board.program(points, looks, {"fold": fold_of}, lines)
