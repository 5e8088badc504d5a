"""Train, validation and test: choose k on the second, and open the third once."""

from functools import lru_cache, partial

import numpy as np

from engine.evaluation import accuracy_by_k
from engine.splits import TEST, TRAIN, VALIDATION, accuracy_on_part, deal, three_way_split
from engine.voting import TIED
from sources import write_csv
from ui.lessons.choosing_k import split_board
from ui.lessons.choosing_k.seal import Peeks, offer_seal, unseen_seed
from ui.runtime.html import bold, sentence, setter, tag
from ui.runtime.programs import Lines
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Look
from ui.widgets.board_controls import MAX_K, choose_k, choose_metric, usable_k
from ui.widgets.charts import Part, axis, chart, curve, guide_at
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import counted, percent, share_formula
from ui.widgets.palette import AMBER, SLATE, VIOLET

NAMES = np.array(["training", "validation", "test"])  # by part


def three_splits(stage: Stage) -> None:
    k, metric = choose_k(stage, default=1), choose_metric(stage)
    points = split_board.choose(stage)
    parts = split_board.parts_of(points)
    sizes = np.bincount(parts, minlength=len(NAMES)).tolist()
    peeks = offer_seal(stage, points, min(k, sizes[TRAIN]), metric) if all(sizes) else None
    test_look = Look.RINGED if peeks and peeks.is_open else Look.SEALED
    looks = np.array([Look.SOLID, Look.HOLLOW, test_look])[parts]
    split_board.offer_points(stage, points, looks, {"part": NAMES[parts]})
    if peeks is None:
        return split_board.ask_for_points(stage, points, looks, f"The {NAMES[sizes.index(0)]} set is empty.")
    k = usable_k(stage, k, sizes[TRAIN], "training point")
    afresh = setter(
        "", {f"{split_board.BOARD}.seed": unseen_seed(stage)}, "New points", title="A fresh test set"
    )
    count = tag("span", "Peeks at the test set: ", bold(peeks.so_far))
    stage.readout(tag(".row", count, afresh if stage.brief and peeks.so_far else None))

    curves = {part: _accuracy_curve(points, metric, part) for part in (TRAIN, VALIDATION)}
    scores = {part: float(accuracy[k - 1]) for part, accuracy in curves.items()}
    if peeks.is_open:  # until then, the test score is not even computed
        scores[TEST] = float(_accuracy_curve(points, metric, TEST)[k - 1])

    test_name = "test" if peeks.is_open or stage.brief else "test, sealed"
    key = split_board.key(looks, {Look.SOLID: "training", Look.HOLLOW: "validation", test_look: test_name})
    board = split_board.draw(stage, points, looks, k, metric, key)
    stage.show(board)
    alt = f"Training and validation accuracy for k from 1 to {len(curves[TRAIN])}."
    stage.chart(partial(_chart, curves, scores, k), alt, share=0.5)
    is_best = scores[VALIDATION] == curves[VALIDATION].max()
    only_look = peeks.is_open and peeks.so_far == 1
    stage.goal("best-k-unseen", is_best and only_look, fair=lambda: split_board.is_as_drawn(stage, points))
    verdict = _verdict(scores, sizes, k, peeks)
    if not peeks.is_open:
        verdict += "." if stage.brief else _advice(curves[VALIDATION], is_best)
    if np.all(board.regions == TIED) and not peeks.is_open:
        verdict = f"At k = {k} every vote is tied, so these scores only show how ties are broken. Lower k."
    stage.takeaway(too_little_to_classify(split_board.unsealed(points, looks)) or sentence(verdict))

    stage.explain(
        """k is a hyperparameter: training cannot find it, because k = 1 scores best on points that vote for
        themselves. So hold some points back. The **validation** set chooses k, as often as you like.
        The **test** set is opened once, at the end, and stands for points that nobody has seen.

        Points are dealt in fives: three train, one validates and one is sealed. Each keeps its part when
        others come and go. A tied vote goes to the tied class with the closest member.""",
        *(
            rf"\text{{{NAMES[part]}}} = {share_formula(round(score * sizes[part]), sizes[part])}"
            for part, score in scores.items()
        ),
        source=(accuracy_by_k, three_way_split, deal),
    )
    stage.export("Accuracy by k (CSV)", "accuracy_by_k.csv", partial(_csv, curves, scores.get(TEST), k))
    stage.program(_in_python, points, looks, k, metric)


@lru_cache(maxsize=32)
def _accuracy_curve(points: PointSet, metric: str, part: int) -> np.ndarray:
    """For k = 1, 2, 3 and so on."""
    parts = split_board.parts_of(points)
    ks = range(1, min(MAX_K, int(np.sum(parts == TRAIN))) + 1)
    return accuracy_on_part(points.xy, points.labels, parts == TRAIN, parts == part, ks, metric)


def _verdict(scores: dict[int, float], sizes: list[int], k: int, peeks: Peeks) -> str:
    def score(part: int) -> str:
        return f"*{percent(scores[part])}* on {counted(sizes[part], f'{NAMES[part]} point')}"

    if peeks.is_open and peeks.so_far == 1:
        moral = "This was the only look, so it is an honest estimate for new points."
        return f"Committed to k = {k}: {score(TEST)}. {moral}"
    if peeks.is_open:
        which = f"peek {peeks.so_far}" if peeks.is_latest else f"one of {peeks.so_far} peeks"
        moral = "keep the best of several and the score is no longer honest"
        return f"k = {k} gets {score(TEST)}, but this is *{which}*: {moral}."
    return f"k = {k} gets {score(TRAIN)} and {score(VALIDATION)}"


def _advice(validation: np.ndarray, is_best: bool) -> str:
    if is_best:
        return f", and no k up to {len(validation)} validates better."
    return f". Validation prefers *k = {validation.argmax() + 1}*, at {percent(validation.max())}."


def _chart(curves: dict[int, np.ndarray], scores: dict[int, float], k: int) -> Chart:
    ks = np.arange(1, len(curves[TRAIN]) + 1)
    colors = {TRAIN: SLATE, VALIDATION: VIOLET, TEST: AMBER}
    legend = {part: f"{NAMES[part]} <b>{percent(score)}</b>  " for part, score in scores.items()}
    traces = [
        curve(ks, accuracy, legend[part], colors[part], width=3 if part == TRAIN else 4)
        for part, accuracy in curves.items()
    ]
    for part, score in scores.items():
        mark = {"size": 22, "symbol": "star"} if part == TEST else {"size": 13}
        style: Part = {"mode": "markers", "marker": mark, "showlegend": part == TEST}
        traces.append(curve([k], [score], legend[part], colors[part], **style))
    across = axis("neighbors k", type="log", tickvals=[1, 2, 3, 5, 10, 20, 50, MAX_K])
    return chart(traces, across, axis("accuracy", tickformat=".0%"), shapes=[guide_at(k)])


def _csv(curves: dict[int, np.ndarray], test_score: float | None, opened_k: int) -> bytes:
    rows = (
        (k, training, validation, test_score if k == opened_k and test_score is not None else "sealed")
        for k, (training, validation) in enumerate(np.transpose(list(curves.values())).tolist(), start=1)
    )
    return write_csv(["k", *(f"{name} accuracy" for name in NAMES)], rows)


def _in_python(points: PointSet, looks: np.ndarray, k: int, metric: str) -> Lines:
    lines = [
        "from classifier_lab.engine import KNearestNeighbors",
        'training = part == "training"',
        f'knn = KNearestNeighbors(k={k}, metric="{metric}").train(X[training], y[training])',
        "for name in np.unique(part):  # sealed points are left out",
        "    print(name, np.mean(knn.predict(X[part == name]) == y[part == name]))",
    ]
    return split_board.program(points, looks, {"part": NAMES[split_board.parts_of(points)]}, lines)
