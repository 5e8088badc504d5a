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
    trials = {name: split_the_past(times, name == IN_ORDER, points.seats) for name in (AT_RANDOM, IN_ORDER)}
    future_look = Look.RINGED if future_shown else Look.SEALED
    seals = np.where(future, future_look, Look.SOLID)
    parts = [np.select(rows, ["training", "validation"], "future") for rows in trials.values()]
    roles = dict(zip(("random_split", "ordered_split"), parts, strict=True))
    split_board.offer_points(stage, points, seals, roles)
    if not (future.any() and np.any(list(trials.values()), axis=-1).all()):
        dividers = [*_divider(RECENT, "recent"), *_divider(TODAY, "today")]
        alt = describe(split_board.unsealed(points, seals), "Readings over time, not counting sealed ones")
        stage.show(Board(points, alt, shapes=dividers, looks=seals))
        return stage.takeaway(
            "Too few points to split: add more in each of the three periods, or move Drift."
        )

    k = usable_k(stage, k, min(int(train.sum()) for train, _ in trials.values()), "training point")
    if future_shown:
        trials[FUTURE] = ~future, future
    scores = {name: _score(points, *rows, k) for name, rows in trials.items()}

    boards = []
    for name in (AT_RANDOM, IN_ORDER):
        looks = np.select(trials[name], [Look.SOLID, Look.HOLLOW], future_look)
        key = split_board.key(looks, {Look.HOLLOW: "validation points"})
        title = bold(name), tag("span.muted", sentence(f": *{percent(scores[name].share)}* on"), key)
        board = split_board.draw(stage, points, looks, k, "l2", title)
        boards.append(replace(board, shapes=_divider(TODAY, "today")))
    stage.show(*boards)
    advice = too_little_to_classify(split_board.unsealed(points, seals))
    stage.takeaway(advice or sentence(_verdict(scores, drift)))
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
    stage.program(split_board.program, points, seals, roles, _scoring_in_python(k, future_shown))


@lru_cache(maxsize=16)
def _readings(drift: int) -> PointSet:
    return PointSet(*make_drifting(drift / 100), ("normal", "faulty"), ("time", "reading"), BOUNDS)


def _score(points: PointSet, train: np.ndarray, judged: np.ndarray, k: int) -> Score:
    (share,) = accuracy_on_part(points.xy, points.labels, train, judged, [k], "l2")
    return Score(round(share * judged.sum()), int(judged.sum()))


def _divider(time: float, name: str) -> list[dict[str, object]]:
    return [line([[time, BOUNDS[2]], [time, BOUNDS[3]]], SLATE, dashed=True), text([time, 1.7], name)]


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
