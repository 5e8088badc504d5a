"""The lecture's four-pixel example as the visitor has edited it, and sums written out in full."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.losses import linear_scores
from ui.runtime.stage import Stage
from ui.widgets.markup import class_name, decimal, with_minus

CLASSES = ("cat", "dog", "ship")
DIGITS = 3  # entries are rounded to this, so the printed arithmetic is exact

# By the letter that starts their settings' names: the lecture's values, and the lowest and highest allowed.
ENTRIES = {
    "x": (np.array([56, 231, 24, 2]), 0, 255),
    "w": (np.array([[0.2, -0.5, 0.1, 2], [1.5, 1.3, 2.1, 0], [0, 0.25, 0.2, -0.3]]), -99, 99),
    "b": (np.array([1.1, 3.2, -1.2]), -9999, 9999),
}


@dataclass(frozen=True)
class Example:
    x: np.ndarray
    W: np.ndarray
    b: np.ndarray

    @property
    def scores(self) -> np.ndarray:
        return linear_scores(self.W, self.x, self.b).round(DIGITS)

    @property
    def winners(self) -> list[int]:
        return np.flatnonzero(self.scores == self.scores.max()).tolist()

    @property
    def edited(self) -> set[str]:
        """The letters of the parts that differ from the lecture's."""
        parts = zip(ENTRIES.items(), (self.x, self.W, self.b), strict=True)
        return {letter for (letter, (original, _, _)), now in parts if not np.array_equal(original, now)}


def setting_name(letter: str, index: tuple[int, ...]) -> str:
    return letter + "".join(map(str, index))


def read_example(stage: Stage) -> Example:
    arrays = []
    for letter, (defaults, low, high) in ENTRIES.items():
        values = [
            stage.number(setting_name(letter, index), low, high, default.item())
            for index, default in np.ndenumerate(defaults)
        ]
        arrays.append(np.reshape(values, defaults.shape).round(DIGITS))
    return Example(*arrays)


def restore_example(stage: Stage) -> None:
    for letter, (defaults, _, _) in ENTRIES.items():
        stage.unset(*(setting_name(letter, index) for index in np.ndindex(defaults.shape)))


def choose_true_class(stage: Stage, setting: str, default: int) -> int:
    options = {label: class_name(label, CLASSES) for label in range(len(CLASSES))}
    return stage.choice(setting, "True class", options, default, help="The right answer for this image")


def number(value: float, digits: int = DIGITS) -> str:
    return with_minus(decimal(value, digits))


def written_sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ −", "− ")


def matrix_in_latex(values: np.ndarray) -> str:
    """A list of numbers is written as a column."""
    rows = (" & ".join(f"{value:z.8g}" for value in row) for row in values.reshape(len(values), -1))
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
