"""A split that misleads: data that drifts over time, split at random and in order."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from engine.drift import BOUNDS, RECENT, TODAY, make_drifting, split_the_past
from engine.splits import accuracy_on_part
from sources import write_csv
from ui.lessons.choosing_k import split_board
from ui.runtime.html import bold, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Board, Look, line, text
from ui.widgets.board_controls import choose_k, offer_tools, usable_k
from ui.widgets.knn_board import describe, too_little_to_classify
from ui.widgets.markup import counted, percent, share_formula
from ui.widgets.palette import SLATE

AT_RANDOM, IN_ORDER, FUTURE = "Split at random", "Split in order", "The future"
CLEAR_GAP = 0.1  # smaller differences between so few points may be luck


class Score(NamedTuple):
    right: int
    judged: int

    @property
    def share(self) -> float:
        return self.right / self.judged


def drifting(stage: Stage) -> None:
    help = "How fast the sensor’s readings creep up. It draws the points again."
    drift = stage.slider("drift", "Drift", 0, 100, 100, step=10, show="{}%".format, help=help)
    k = choose_k(stage)
    help = "Train on all of the past, and test on what comes after today"
    future_shown = stage.toggle("future", "Show the future", help=help)
    points = stage.points("drifting", _readings, drift)
    offer_tools(stage, points)
    times = points.xy[:, 0]
    future = times >= TODAY
    trials = {name: split_the_past(times, in_order=name == IN_ORDER) for name in (AT_RANDOM, IN_ORDER)}
    if not (future.any() and np.any(list(trials.values()), axis=-1).all()):
        dividers = [*_divider(RECENT, "recent"), *_divider(TODAY, "today")]
        stage.show(Board(points, describe(points, "Readings over time"), shapes=dividers))
        return stage.takeaway(
            "Too few points to split: add some in each of the three periods, or move Drift."
        )

    k = usable_k(stage, k, min(int(train.sum()) for train, _ in trials.values()), "training point")
    if future_shown:
        trials[FUTURE] = ~future, future
    scores = {name: _score(points, *rows, k) for name, rows in trials.items()}

    boards, future_look = [], Look.RINGED if future_shown else Look.SEALED
    for name in (AT_RANDOM, IN_ORDER):
        looks = np.select(trials[name], [Look.SOLID, Look.HOLLOW], future_look)
        key = split_board.key(looks, {Look.HOLLOW: "validation points"})
        title = bold(name), tag("span.muted", sentence(f": *{percent(scores[name].share)}* on"), key)
        board = split_board.draw(stage, points, looks, k, "l2", title)
        boards.append(replace(board, shapes=_divider(TODAY, "today")))
    stage.show(*boards)
    stage.takeaway(too_little_to_classify(points) or sentence(_verdict(scores)))
    stage.note("The readings are made up.")

    stage.explain(
        """A validation set should differ from the training set as the future will. Split at random, each
        held-out point has training points just before and after it, which no future point will have.
        Split in order, the classifier must look ahead, as it will in use.

        The score on the future comes from training again on all of the past.""",
        *(rf"\text{{{name}}}: {share_formula(*each)}" for name, each in scores.items()),
        source=(split_the_past, make_drifting),
    )
    rows = [(name, *each) for name, each in scores.items()]
    stage.export("Scores (CSV)", "drift.csv", partial(write_csv, ["judged on", "right", "points"], rows))
    stage.program(_in_python, points, k)


@lru_cache(maxsize=16)
def _readings(drift: int) -> PointSet:
    return PointSet(*make_drifting(drift / 100), ("normal", "faulty"), ("time", "reading"), BOUNDS)


def _score(points: PointSet, train: np.ndarray, judged: np.ndarray, k: int) -> Score:
    (share,) = accuracy_on_part(points.xy, points.labels, train, judged, [k], "l2")
    return Score(round(share * judged.sum()), int(judged.sum()))


def _divider(time: float, name: str) -> list[dict[str, object]]:
    return [line([[time, BOUNDS[2]], [time, BOUNDS[3]]], SLATE, dashed=True), text([time, 1.7], name)]


def _verdict(scores: dict[str, Score]) -> str:
    at_random, in_order = scores[AT_RANDOM].share, scores[IN_ORDER].share
    promises = f"The random split promises *{percent(at_random)}* and the ordered one *{percent(in_order)}*."
    if FUTURE not in scores:
        return f"{promises} Which will hold after today? Show the future."
    actual = scores[FUTURE].share
    lead = abs(at_random - actual) - abs(in_order - actual)
    if abs(lead) < CLEAR_GAP:
        moral = "here neither split is clearly closer"
    elif lead > 0 and at_random > actual:
        moral = "shuffling hid the drift"
    else:
        moral = f"here the {'ordered' if lead > 0 else 'random'} split came closer"
    count = counted(scores[FUTURE].judged, "future point")
    return f"{promises} On {count} it is *{percent(actual)}*: {moral}."


def _in_python(points: PointSet, k: int) -> Lines:
    return split_board.program(
        points,
        "from classifier_lab.engine import KNearestNeighbors",
        "from classifier_lab.engine.drift import split_the_past",
        "for in_order in (False, True):",
        "    train, validate = split_the_past(X[:, 0], in_order)",
        f"    knn = KNearestNeighbors(k={k}).train(X[train], y[train])",
        "    print(np.mean(knn.predict(X[validate]) == y[validate]))",
    )
