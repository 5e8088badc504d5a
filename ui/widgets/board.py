"""What a board shows, in the form that static/board/painter.js draws. It knows nothing of classifiers."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from ui.runtime.html import Content, html
from ui.scenes.point_set import MAX_POINTS, PointSet
from ui.widgets.palette import CLASS_STYLES

INK = "ink"  # the theme's text color
HATCHED = len(CLASS_STYLES)
MARKED = 16

Shape = dict[str, object]


class Look(IntEnum):
    """How a point is drawn."""

    SOLID = 0
    HOLLOW = 1
    FADED = 2
    SEALED = 3  # its class is not shown
    RINGED = 4


def line(
    corners: ArrayLike,
    color: str = INK,
    width: float = 2,
    *,
    dashed: bool = False,
    arrow: bool = False,
    fill: float = 0,
) -> Shape:
    """A path through (N, 2) corners. fill is the opacity of its inside."""
    path = np.asarray(corners, dtype=float).tolist()
    return {"path": path, "color": color, "width": width, "dashed": dashed, "arrow": arrow, "fill": fill}


def text(at: ArrayLike, words: str, color: str = INK) -> Shape:
    return {"at": np.asarray(at, dtype=float).tolist(), "text": words, "color": color}


def encode_pictures(images: np.ndarray) -> str:
    """32x32 uint8 images as a board takes them. Keep the text, so that no frame has to encode them again."""
    return base64.b64encode(images.tobytes()).decode()


def picture_at(at: ArrayLike, encoded: str, badge: str) -> Shape:
    """One picture that is not a point, above those that are. The badge is a sign on its corner."""
    return {"at": np.asarray(at, dtype=float).tolist(), "picture": encoded, "badge": badge}


@dataclass(frozen=True)
class Handle:
    """A draggable thing that is not a training point. Dragging it changes the setting `name`."""

    name: str
    at: np.ndarray
    text: str = ""
    color: str = INK


@dataclass(frozen=True)
class Board:
    points: PointSet
    alt: str
    title: Content = None
    regions: np.ndarray | None = None  # (height, width) classes; negative is hatched
    marked: np.ndarray | None = None  # (height, width) pixels to show in full color
    shapes: Sequence[Shape] = ()
    handles: Sequence[Handle] = ()
    looks: np.ndarray | None = None  # a Look for each point
    axis_names: tuple[str, str] | None = None
    axis_factors: tuple[float, float] = (1, 1)  # for tick labels in other units
    grid: bool = False
    pictures: str | None = None  # encoded; one for each point, in place of its marker

    def payload(self) -> dict[str, object]:
        return {
            "alt": self.alt,
            "title": html(self.title),
            "bounds": self.points.bounds,
            "regions": None if self.regions is None else _runs(self.regions, self.marked),
            "shapes": self.shapes,
            "handles": [{**vars(handle), "at": handle.at.tolist()} for handle in self.handles],
            "looks": None if self.looks is None else self.looks.tolist(),
            "axisNames": self.axis_names or self.points.axis_names,
            "axisFactors": self.axis_factors,
            "grid": self.grid,
        }

    def points_payload(self) -> dict[str, object]:
        return {
            "xy": self.points.xy.tolist(),
            "labels": self.points.labels.tolist(),
            "ids": self.points.ids.tolist(),
            "classNames": self.points.class_names,
            "pictures": self.pictures,
            "limit": MAX_POINTS,
            "styles": [{"color": style.color, "outline": style.outline} for style in CLASS_STYLES],
        }


def _runs(regions: np.ndarray, marked: np.ndarray | None) -> dict[str, object]:
    """Run lengths, as length << 5 | value. Regions are flat areas, so this beats a PNG in time and size."""
    values = regions.ravel()
    changes = values[1:] != values[:-1]
    if marked is not None:
        changes |= marked.ravel()[1:] != marked.ravel()[:-1]
    starts = np.append(0, np.flatnonzero(changes) + 1)
    codes = np.where(values[starts] < 0, HATCHED, values[starts]).astype(int)
    if marked is not None:
        codes += MARKED * marked.ravel()[starts]
    runs = (np.diff(starts, append=values.size) << 5 | codes).astype("<u4")
    return {"size": regions.shape[::-1], "runs": base64.b64encode(runs.tobytes()).decode()}
