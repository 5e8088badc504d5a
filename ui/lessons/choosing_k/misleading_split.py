"""A split that misleads: data sorted by class needs shuffling, and data that drifts must keep its order."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from engine.drift import BOUNDS, RECENT, TODAY, collection_times, make_drifting, make_sorted, split_the_past
from engine.splits import accuracy_on_part
from sources import write_csv
from ui.lessons.choosing_k import split_board
from ui.runtime.html import Content, bold, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Look, Shape, line, text
from ui.widgets.board_controls import choose_k, offer_tools, usable_k
from ui.widgets.knn_board import describe, too_little_to_classify
from ui.widgets.markup import class_name, counted, percent, share_formula
from ui.widgets.palette import SLATE

AT_RANDOM, IN_ORDER, FUTURE = "Split at random", "Split in order", "The future"
SORTED, DRIFT = "sorted", "drift"
CASES = {SORTED: "Sorted by class", DRIFT: "Drifting"}
CLEAR_GAP = 0.1  # smaller differences between so few points may be luck


class Score(NamedTuple):
    right: int
    judged: int

    @property
    def share(self) -> float:
        return self.right / self.judged


def misleading_split(stage: Stage) -> None:
    # Links from before there was a choice name only the settings of drift.
    of_drift = any(stage.stored(name) is not None for name in ("drift", "future"))
    help = "Data sorted by class needs a random split. Data that drifts is the exception."
    case = stage.choice("case", "Data", CASES, DRIFT if of_drift else SORTED, help=help)
    drift = 0
    if case == DRIFT:
        help = "How fast the sensor’s readings creep up. It draws the points again."
        drift = stage.slider("drift", "Drift", 0, 100, 100, step=10, show="{}%".format, help=help)
        points = stage.points("drifting", _readings, drift)
        times, marks = points.xy[:, 0], _divider(TODAY, "today")
    else:
        points = stage.points("sorted", _sorted_by_class)
        times, marks = collection_times().take(points.seats, mode="wrap"), []
    k = choose_k(stage)
    help = "Train on all that was collected, and test on the points that come later"
    future_shown = stage.toggle("future" if case == DRIFT else "later", "Show the future", help=help)
    offer_tools(stage, points)
    future = times >= TODAY
    trials = {name: split_the_past(times, name == IN_ORDER, points.seats) for name in (AT_RANDOM, IN_ORDER)}
    future_look = Look.RINGED if future_shown else Look.SEALED
    seals = np.where(future, future_look, Look.SOLID)
    parts = [np.select(rows, ["training", "validation"], "future") for rows in trials.values()]
    roles = dict(zip(("random_split", "ordered_split"), parts, strict=True))
    split_board.offer_points(stage, points, seals, roles)
    if not (future.any() and np.any(list(trials.values()), axis=-1).all()):
        marks += _divider(RECENT, "recent") if case == DRIFT else []
        alt = describe(
            split_board.unsealed(points, seals), "Too few points to split, not counting sealed ones"
        )
        stage.show(Board(points, alt, shapes=marks, looks=seals))
        return stage.takeaway("Too few points to split: early, late and future ones are needed. Press Reset.")

    k = usable_k(stage, k, min(int(train.sum()) for train, _ in trials.values()), "training point")
    if future_shown:
        trials[FUTURE] = ~future, future
    scores = {name: _score(points, *rows, k) for name, rows in trials.items()}

    boards = []
    for name in (AT_RANDOM, IN_ORDER) if case == DRIFT else (IN_ORDER, AT_RANDOM):  # the fault, then the cure
        looks = np.select(trials[name], [Look.SOLID, Look.HOLLOW], future_look)
        key = split_board.key(looks, {Look.HOLLOW: "validation points"})
        title = bold(name), tag("span.muted", sentence(f": *{percent(scores[name].share)}* on"), key)
        board = split_board.draw(stage, points, looks, k, "l2", title)
        boards.append(replace(board, shapes=marks))
    stage.show(*boards)
    advice = too_little_to_classify(split_board.unsealed(points, seals))
    if case == DRIFT:
        stage.takeaway(advice or sentence(_verdict(scores, drift)))
    else:
        stage.takeaway(advice or _sorted_verdict(points, *trials[IN_ORDER], scores))
    stage.disclose("The points are made up.")

    stage.explain(
        """A validation set should differ from the training set as the future will. Both splits hold out a
        quarter of the points: the last quarter, or one drawn at random.

        **Sorted by class**, the last quarter is unlike the rest, and the future is not. So shuffle before you
        split. That is the rule.

        **Drifting** data is the exception. Split at random, each held-out point has training points just
        before and after it, which no future point will have. Split in order, the classifier must look ahead,
        as it will in use.

        The score on the future comes from training again on all of the past.""",
        *(rf"\text{{{name}}}: {share_formula(*each)}" for name, each in scores.items()),
        source=(split_the_past, make_drifting if case == DRIFT else make_sorted),
    )
    rows = [(name, *each) for name, each in scores.items()]
    stage.export("Scores (CSV)", "drift.csv", partial(write_csv, ["judged on", "right", "points"], rows))
    stage.program(split_board.program, points, seals, roles, _scoring_in_python(k, future_shown))


@lru_cache(maxsize=16)
def _readings(drift: int) -> PointSet:
    return PointSet(*make_drifting(drift / 100), ("normal", "faulty"), ("time", "reading"), BOUNDS)


@lru_cache(maxsize=1)
def _sorted_by_class() -> PointSet:
    return PointSet(*make_sorted())


def _score(points: PointSet, train: np.ndarray, judged: np.ndarray, k: int) -> Score:
    (share,) = accuracy_on_part(points.xy, points.labels, train, judged, [k], "l2")
    return Score(round(share * judged.sum()), int(judged.sum()))


def _divider(time: float, name: str) -> list[Shape]:
    return [line([[time, BOUNDS[2]], [time, BOUNDS[3]]], SLATE, dashed=True), text([time, 1.7], name)]


def _sorted_verdict(
    points: PointSet, train: np.ndarray, judged: np.ndarray, scores: dict[str, Score]
) -> Content:
    in_order, at_random = (f"*{percent(scores[name].share)}*" for name in (IN_ORDER, AT_RANDOM))
    words = f"The last quarter scores {in_order}, and a random quarter {at_random}."
    (last, *others) = np.unique(points.labels[judged]).tolist()
    if not others and last not in points.labels[train]:
        words = (
            f"Collected class by class, the last quarter is all $last, which training never saw: {in_order}."
        )
        words += f" Shuffled first: {at_random}."
    if FUTURE in scores:
        words += f" On {counted(scores[FUTURE].judged, 'future point')}: *{percent(scores[FUTURE].share)}*."
    return sentence(words, last=class_name(last, points.class_names))


def _verdict(scores: dict[str, Score], drift: int) -> str:
    at_random, in_order = scores[AT_RANDOM].share, scores[IN_ORDER].share
    promises = f"The random split promises *{percent(at_random)}* and the ordered one *{percent(in_order)}*."
    if FUTURE not in scores:
        return f"{promises} Which will hold after today? Show the future."
    actual = scores[FUTURE].share
    lead = abs(at_random - actual) - abs(in_order - actual)
    if abs(lead) < CLEAR_GAP:
        moral = "here neither split is clearly closer"
    elif drift and lead > 0 and at_random > actual:
        moral = "shuffling hid the drift"
    else:
        moral = f"here the {'ordered' if lead > 0 else 'random'} split came closer"
    count = counted(scores[FUTURE].judged, "future point")
    return f"{promises} On {count} it is *{percent(actual)}*: {moral}."


def _scoring_in_python(k: int, future_shown: bool) -> Lines:
    lines = [
        "from classifier_lab.engine import KNearestNeighbors",
        "def score(train, judged):",
        f"    return KNearestNeighbors(k={k}).train(X[train], y[train]).score(X[judged], y[judged])",
        'print("at random", score(random_split == "training", random_split == "validation"))',
        'print("in order", score(ordered_split == "training", ordered_split == "validation"))',
    ]
    future = 'print("the future", score(ordered_split != "future", ordered_split == "future"))'
    return [*lines, future] if future_shown else lines
