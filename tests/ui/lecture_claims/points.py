"""The scenes on the problem, nearest neighbors and choosing k."""

import re

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from harness.offered_controls import offered_controls
from harness.visitor import text_of
from tests.ui.lecture_claims.reading import numbers, percents


def figure_of(step):
    return text_of(str(step.shown.figure).replace("<", " <"))


def red_among_the_blue(step):
    """Whether any red region lies in the left two fifths of the board."""
    regions = step.board.regions
    return np.any(regions[:, : 2 * regions.shape[1] // 5] == 1)


def the_nearest_is_clearly_red(before, after):
    points, (query,) = before.board.points, before.board.handles
    distances = np.linalg.norm(points.xy - query.at, axis=1)
    first, second = np.argsort(distances)[:2]
    is_clear = points.labels[first] == 1 and distances[second] > 1.5 * distances[first]
    return is_clear and before.board.regions is None and "1 red: red" in after.says


def only_k_of_one_is_perfect(before, after):
    X, y = before.board.points.xy, before.board.points.labels
    one, fifteen, largest = (KNeighborsClassifier(k).fit(X, y).score(X, y) for k in (1, 15, 99))
    return one > fifteen > largest and np.allclose(
        percents(before.panel)[:1] + percents(after.panel)[:1], [100 * fifteen, 100]
    )


def overfits_at_one(step, _):
    _, training, validation = np.array(step.export("accuracy_by_k")).T
    return training[0] == 1 and max(validation[0], validation[-1]) < validation.max() - 0.1


def the_test_score_opens_once_and_is_lower(before, after):
    (chosen,) = (row for row in after.export("accuracy_by_k") if len(row) == 4)
    k, _, validation, test = chosen
    sealed = before.export("accuracy_by_k")
    is_best = validation == max(row[2] for row in sealed)
    return k == 13 and is_best and test < validation and {len(row) for row in sealed} == {3}


def the_folds_disagree(before, after):
    right = np.array([row[2] for row in after.export("cross_validation")]).reshape(-1, 5)
    no_k_wins_everywhere = not (right == right.max(axis=0)).all(axis=1).any()
    return no_k_wins_everywhere and "Fold 1 alone" in before.says


HOLDS = {
    "The task": lambda step, _: "The label is horse" in step.says and "3,072" not in step.says,
    "Only numbers": lambda before, after: (
        "3,072" not in figure_of(before)
        and "3,072 numbers" in after.says
        and len(re.findall(r">\d+\n\d+\n\d+<", after.shown.figure)) == 16
    ),
    "The data, class by class": lambda step, _: "in 10 classes" in step.says,
    "Six challenges": lambda step, _: (
        step.shown.figure.count("<img") == 7 and not numbers(step.says + figure_of(step))
    ),
    "Move the camera": lambda before, after: (
        numbers(figure_of(before))[0] == 0
        and numbers(figure_of(after))[0] > 0.7 * 3072
        and "horse" in figure_of(after)
    ),
    "Rules against data": lambda before, after: (
        "Learned" not in figure_of(before) and "beats it" in after.says
    ),
    "Nearest neighbor": the_nearest_is_clearly_red,
    "k nearest neighbors": lambda before, after: (
        red_among_the_blue(before) and not red_among_the_blue(after) and "4 blue, 1 red: blue" in after.says
    ),
    "L1 distance": lambda before, after: (
        numbers(before.says) == numbers(after.says) == [8 + 6] and "L2" not in before.panel + after.panel
    ),
    "L2 distance": lambda step, _: numbers(step.says) == [14, 10],
    "Diamond and circle": lambda before, after: (
        "touches" not in before.panel
        and "L1 picks a blue point, and L2 picks a red one" in after.says
        and re.findall(r"L\d = (\S+)", after.panel) == ["4.00", f"{13**0.5:.2f}"]
    ),
    "Turn the axes": lambda before, after: (
        [board.marked.any() for board in before.shown.boards + after.shown.boards] == [0, 0, 1, 0]
    ),
    "Choosing k": only_k_of_one_is_perfect,
    "Overfitting": overfits_at_one,
    "A fair estimate": the_test_score_opens_once_and_is_lower,
    "Cross-validation": the_folds_disagree,
}


def solved(visitor):
    return "Solved" in visitor.settle().frame["guide"]


def tune_a_rule(visitor):
    assert not solved(visitor.set(color="blue"))
    visitor.set(threshold=30)


def add_a_stray_point(visitor):
    assert not solved(visitor.send("add", board="main", at=[(-3, 0.5)], label=0))
    assert not solved(visitor.send("add", board="main", at=[(-2, 0)], label=1))  # it is the second
    visitor.send("reset").send("add", board="main", at=[(3, 0.5)], label=0)


def tie_the_vote(visitor):
    assert not solved(visitor.set(query=[3, 3]))
    visitor.set(query=[-0.5, 0.6])


def make_the_distances_disagree(visitor):
    assert not solved(visitor.set(centre=[-2, 2.5]))
    visitor.set(centre=[-1.5, 4])


def take_new_points(visitor):
    (afresh,) = offered_controls(visitor.frame)["main.seed"]
    assert "test set: 0" in text_of(visitor.set(afresh["values"]).frame["panel"])
    return visitor


def peek_then_start_afresh(visitor):
    assert not solved(visitor.set(k=3).press("commit").set(k=7).press("commit"))
    take_new_points(take_new_points(visitor).press("commit").send("reset"))
    validation = visitor.shown.chart["figure"]["data"][1]["y"]
    assert not solved(visitor.set(k=int(np.argmax(validation)) + 1))
    visitor.press("commit")


SOLVES = {
    "Tune a rule": tune_a_rule,
    "One stray point": add_a_stray_point,
    "A tied vote": tie_the_vote,
    "Make them disagree": make_the_distances_disagree,
    "No peeking": peek_then_start_afresh,
}
