"""The labeled points on a board, and the edits that a pointer makes to them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import floor, log10
from typing import Any, Self
from zlib import crc32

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
    # Edits name points by id, so that one which arrives late cannot hit another point.
    ids: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    # A point's role, such as its fold, follows from its seat. A new point takes the lowest free one.
    seats: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    drawing: str = ""  # given at the first edit by hand, and kept through later ones

    def __post_init__(self) -> None:
        if len(self.ids) != len(self):
            object.__setattr__(self, "ids", crc32(self.xy.tobytes()) + np.arange(len(self), dtype=np.int64))
        if len(self.seats) != len(self):
            object.__setattr__(self, "seats", np.arange(len(self)))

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

    def same_as(self, other: "PointSet") -> bool:
        return self is other or (
            (self.class_names, self.axis_names) == (other.class_names, other.axis_names)
            and np.array_equal(self.labels, other.labels)
            and np.allclose(self.xy, other.xy, rtol=1e-12, atol=0)
        )

    def subset(self, rows: np.ndarray) -> Self:
        return replace(self, **{name: getattr(self, name)[rows] for name in ("xy", "labels", "ids", "seats")})

    def cleared(self) -> Self:
        return replace(self.subset(np.arange(0)), drawing="")

    def added(self, xy: Sequence[Sequence[float]], label: int, ids: Sequence[int]) -> Self:
        new = np.flatnonzero(~np.isin(np.array(ids, np.int64), self.ids))[: MAX_POINTS - len(self)]
        return self._edited(
            xy=np.vstack([self.xy, self.placed(xy)[new]]),
            labels=np.append(self.labels, np.full(len(new), label)),
            ids=np.append(self.ids, np.array(ids, np.int64)[new]),
            seats=np.append(self.seats, np.setdiff1d(np.arange(MAX_POINTS), self.seats)[: len(new)]),
        )

    def moved(self, point: int, to: Sequence[float]) -> Self:
        return self._edited(xy=np.where(self.among([point])[:, None], self.placed(to), self.xy))

    def erased(self, ids: Sequence[int]) -> Self:
        return self.subset(~self.among(ids))._edited()

    def relabeled(self, ids: Sequence[int], label: int) -> Self:
        return self._edited(labels=np.where(self.among(ids), label, self.labels))

    def among(self, ids: Sequence[int]) -> np.ndarray:
        return np.isin(self.ids, np.array(ids, np.int64))

    def _edited(self, **changes: Any) -> Self:
        return replace(self, drawing=self.drawing or secrets.token_hex(4), **changes)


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
