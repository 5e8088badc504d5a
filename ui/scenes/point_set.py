"""The labeled points on a board, and the edits that a pointer makes to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor, log10
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.datasets import PLANE
from engine.regions import Bounds
from sources import MAX_POINTS

BOARD_ASPECT = 4 / 3
COLOR_NAMES = ("blue", "red", "green", "yellow", "purple", "sky", "pink", "brown", "lime", "gray")


@dataclass(frozen=True, eq=False)
class PointSet:
    """Never changed in place: undo keeps old sets, and caches know a set by its identity."""

    xy: np.ndarray
    labels: np.ndarray
    class_names: tuple[str, ...] = COLOR_NAMES
    axis_names: tuple[str, str] = ("", "")
    bounds: Bounds = PLANE

    @classmethod
    def blank(cls) -> Self:
        return cls(np.empty((0, 2)), np.empty(0, dtype=int))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def classes(self) -> list[int]:
        """The classes that have points."""
        return np.unique(self.labels).tolist()

    @property
    def spans(self) -> np.ndarray:
        return np.subtract(self.bounds[1::2], self.bounds[::2])

    @property
    def equal_scale(self) -> bool:
        return bool(np.isclose(self.spans[0] / self.spans[1], BOARD_ASPECT, rtol=1e-3))

    def placed(self, xy: ArrayLike) -> np.ndarray:
        """Positions kept on the board and rounded to under a pixel, which keeps links short."""
        digits = [3 - floor(log10(span)) for span in self.spans]
        rounded = [[round(x, digits[0]), round(y, digits[1])] for x, y in np.reshape(xy, (-1, 2)).tolist()]
        return np.clip(np.reshape(rounded, (-1, 2)), self.bounds[::2], self.bounds[1::2])

    def subset(self, rows: np.ndarray) -> Self:
        return replace(self, xy=self.xy[rows], labels=self.labels[rows])

    def added(self, xy: Sequence[Sequence[float]], label: int) -> Self:
        new = self.placed(xy)[: MAX_POINTS - len(self)]
        return replace(
            self, xy=np.vstack([self.xy, new]), labels=np.append(self.labels, np.full(len(new), label))
        )

    def moved(self, row: int, to: Sequence[float]) -> Self:
        return replace(self, xy=np.where(self._among([row])[:, None], self.placed(to), self.xy))

    def erased(self, rows: Sequence[int]) -> Self:
        return self.subset(~self._among(rows))

    def relabeled(self, rows: Sequence[int], label: int) -> Self:
        return replace(self, labels=np.where(self._among(rows), label, self.labels))

    def _among(self, rows: Sequence[int]) -> np.ndarray:
        return np.isin(np.arange(len(self)), rows)


def fitting_bounds(xy: np.ndarray) -> Bounds:
    """A view of all the points. The axes share one scale unless that would flatten them to a line."""
    low, high = xy.min(axis=0), xy.max(axis=0)
    center = (low + high) / 2
    shape = np.array([BOARD_ASPECT, 1])
    reach = (high - low) * 0.6 / shape
    reach = np.where(reach > 0, reach, reach.max() or 1)  # a constant feature takes the other's scale
    reach = np.maximum(reach, np.abs(center) * 1e-9 + 1e-90)  # leave floating point room for pixels
    if reach.max() < 4 * reach.min():
        reach[:] = reach.max()
    (xmin, ymin), (xmax, ymax) = (center - reach * shape).tolist(), (center + reach * shape).tolist()
    return xmin, xmax, ymin, ymax
