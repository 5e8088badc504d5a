"""The scenes on k-NN on images."""

import re

import numpy as np

from tests.ui.lecture_claims.reading import percents


def only_knn_slows_down(shown):
    """Timings vary, so this counts what an answer has to read."""
    rows = shown.export("costs")
    most = max(row[0] for row in rows)
    few, many = (sorted({row[-1] for row in rows if row[0] == size}) for size in (100, most))
    return most >= 5000 and few[0] == many[0] and many[1] > 0.9 * most / 100 * few[1]


HOLDS = {
    "Pictures vote too": lambda _, after: re.search(
        r"the (\w+): the nearest image says (?!\1)\w+, the vote of 9 says \1", after.says
    ),
    "Who pays when": lambda _, after: only_knn_slows_down(after),
    "More data": lambda before, after: percents(before.says)[0] + 5 < percents(after.says)[0] < 75,
    "Equally far": lambda _, after: np.allclose(
        [row[-1] for row in after.export("distance.csv")], 1500, rtol=0.005
    ),
}

SOLVES = {}
