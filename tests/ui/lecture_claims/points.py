"""The scenes on the problem, nearest neighbors and choosing k."""

from tests.ui.lecture_claims.reading import numbers, percents


def class_under_the_outlier(shown):
    points, regions = shown.board.points, shown.board.regions
    across, up = (points.xy[-1] - points.bounds[::2]) / points.spans
    return points.class_names[regions[int((1 - up) * regions.shape[0]), int(across * regions.shape[1])]]


HOLDS = {
    "Only numbers": lambda before, after: "horse" not in before.says and "The label is horse" in after.says,
    "Move the camera": lambda _, after: numbers(after.says)[0] > 3072 / 2 and "horse" in after.says,
    "A rule by hand": lambda _, after: percents(after.says)[1] > percents(after.says)[0],
    "The vote": lambda before, after: "1 red: red" in before.says and "4 blue, 1 red: blue" in after.says,
    "The island": lambda *shown: [*map(class_under_the_outlier, shown)] == ["red", "blue"],
    "Diamond and circle": lambda _, after: "L1 picks a blue point, and L2 picks a red one" in after.says,
    "Turn the axes": lambda _, after: [board.marked.any() for board in after.shown.boards] == [True, False],
    "A perfect score": lambda five, one: (
        percents(one.panel)[0] == 100 > percents(five.panel)[0]
        and percents(one.panel)[1] < percents(five.panel)[1]
    ),
    "Three splits": lambda before, after: (
        f"Validation prefers k = {after.shown.values['k']}," in before.says and "the only look" in after.says
    ),
    "Cross-validation": lambda _, after: percents(after.says)[2] > percents(after.says)[1] + 1,
}

SOLVES = {}
