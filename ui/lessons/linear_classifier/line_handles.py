"""Each class's line and weight arrow on the board, and what dragging them does to the weights.

A class's row is (w1, w2, b) on the standard plane. A drag arrives as a setting, changes the row, and is
cleared, so the weights alone decide the regions.
"""

from dataclasses import dataclass

import numpy as np

from engine.datasets import PLANE
from engine.regions import Bounds
from engine.score_lines import cut_at_edge, direction, nearest_on, zero_line
from engine.standard_plane import from_plane, to_plane
from ui.lessons.linear_classifier.board_view import dashed_line
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board import Handle, Shape, line
from ui.widgets.palette import CLASS_STYLES

ARROW_SCALE = 2.2  # a weight of 1 is drawn this long
SHORTEST_ARROW = 0.85  # so that its two handles never cover each other
HANDLE_RADIUS = 0.28
SIDESTEP = 2.2  # lines tend to cross at the center, so handles start this far along them
FEW_CLASSES = 4
REACHABLE: Bounds = (PLANE[0] + 0.25, PLANE[1] - 0.25, PLANE[2] + 0.25, PLANE[3] - 0.25)


@dataclass(frozen=True)
class ClassLine:
    stage: Stage
    points: PointSet
    label: int

    def after_drag(self, row: np.ndarray) -> np.ndarray | None:
        """The new row if one of the handles was dragged."""
        w, foot = row[:2], self._take_drag("line")
        if (tip := self._take_drag("arrow")) is not None:
            foot = self._foot(row) if foot is None else foot
            w = (tip - foot) / ARROW_SCALE
        if foot is None:
            return None
        self.stage.set(f"foot{self.label}", foot.round(4).tolist())
        return np.append(w, -w @ foot)

    def drawn(self, row: np.ndarray) -> tuple[list[Shape], list[Handle]]:
        color, w, foot = CLASS_STYLES[self.label].color, row[:2], self._foot(row)
        length = max(ARROW_SCALE * float(np.linalg.norm(w)), SHORTEST_ARROW)
        tip = cut_at_edge(foot, direction(w) * length, REACHABLE)
        foot, head, tip = from_plane([foot, tip - direction(w) * HANDLE_RADIUS, tip], self.points.bounds)
        width = 3 if len(self.points.classes) <= FEW_CLASSES else 1.5
        shapes = [
            line([foot, head], color, 4, arrow=True),
            *dashed_line(self.points, w, row[2], color, width),
        ]
        handles = [
            Handle(f"line{self.label}", foot, "0", color),
            Handle(f"arrow{self.label}", tip, "w", color),
        ]
        return shapes, handles

    def _foot(self, row: np.ndarray) -> np.ndarray:
        """Where the arrow starts: on the line, as near as can be to where it was last put."""
        across, up = direction(row[:2])
        name = f"foot{self.label}"
        wanted = SIDESTEP * np.array([-up, across])
        if self.stage.stored(name):  # until then, the place follows the line as it turns
            wanted = self.stage.vector(name, wanted, PLANE[0], PLANE[1])
        ends = zero_line(row[:2], row[2], REACHABLE)
        return wanted.clip(REACHABLE[::2], REACHABLE[1::2]) if ends is None else nearest_on(ends, wanted)

    def _take_drag(self, part: str) -> np.ndarray | None:
        name = f"{part}{self.label}"
        dragged = self.stage.stored(name)
        if not isinstance(dragged, list) or len(dragged) != 2:
            return None
        self.stage.unset(name)
        return to_plane(dragged, self.points.bounds).clip(REACHABLE[::2], REACHABLE[1::2])


def reset_handles(stage: Stage) -> None:
    stage.unset(*(f"foot{label}" for label in range(len(CLASS_STYLES))))
