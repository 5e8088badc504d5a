"""One lesson's settings and points, with undo and redo."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TypeVar

from ui.scenes.format import MAX_BOARDS, MAX_PADS, MAX_RECORDS, MAX_SETTINGS, Value
from ui.scenes.point_set import PointSet

T = TypeVar("T")

UNDO_STEPS = 100
UNDO_POINTS = 50_000  # in all the steps together, so a full board keeps 25
EARLIER_DRAWINGS = 5  # these outlast all other steps, and the tab


@dataclass(frozen=True)
class Snapshot:
    settings: Mapping[str, Value] = field(default_factory=dict)
    boards: Mapping[str, PointSet] = field(default_factory=dict)
    records: Mapping[str, dict[str, Value]] = field(default_factory=dict)
    pads: Mapping[str, str] = field(default_factory=dict)
    # What each board was generated from, to tell when its settings ask for new points.
    recipes: Mapping[str, object] = field(default_factory=dict, compare=False)

    @property
    def drawings(self) -> set[str]:
        return {points.drawing for points in self.boards.values() if points.drawing and len(points)}


class PageState:
    def __init__(self) -> None:
        self.now = Snapshot()
        self.cache: dict[str, tuple[object, object]] = {}  # keys and values: not saved, not undone
        self.drawn_at = 0.0  # the time of the last edit by hand
        self._past: list[Snapshot] = []
        self._future: list[Snapshot] = []
        self._gesture = ""

    def set(self, values: Mapping[str, Value]) -> None:
        self.now = replace(self.now, settings=_newest(self.now.settings, values, MAX_SETTINGS // 2))

    def unset(self, name: str) -> None:
        others = {known: value for known, value in self.now.settings.items() if known != name}
        self.now = replace(self.now, settings=others)

    def put(self, board: str, points: PointSet) -> None:
        self.now = replace(self.now, boards=_newest(self.now.boards, {board: points}, MAX_BOARDS))

    def record(self, records: Mapping[str, dict[str, Value]]) -> None:
        self.now = replace(self.now, records=_newest(self.now.records, records, MAX_RECORDS))

    def paint(self, pads: Mapping[str, str]) -> None:
        """An empty text wipes its pad."""
        painted = _newest(self.now.pads, pads, MAX_PADS)
        self.now = replace(self.now, pads={name: paint for name, paint in painted.items() if paint})

    def note_recipe(self, board: str, recipe: object) -> None:
        self.now = replace(self.now, recipes=_newest(self.now.recipes, {board: recipe}, MAX_BOARDS))

    def start_over(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        self.cache.clear()

    def restore(self, steps: list[Snapshot]) -> None:
        """Show the last step, with the drawings among the others as steps of undo."""
        *self._past, self.now = steps
        self._past = self.earlier_drawings()

    def begin_step(self, gesture: str = "") -> None:
        """Call before a change. Changes that share a gesture are undone together."""
        if not gesture or gesture != self._gesture:
            self._past.append(self.now)
            self._future.clear()
            spared = set(map(id, self.earlier_drawings()))
            for step in [step for step in self._past[:-1] if id(step) not in spared]:
                if len(self._past) <= UNDO_STEPS and self._points_in_past() <= UNDO_POINTS:
                    break
                self._past.remove(step)
        self._gesture = gesture

    def _points_in_past(self) -> int:
        return sum(map(len, {points for snapshot in self._past for points in snapshot.boards.values()}))

    def earlier_drawings(self) -> list[Snapshot]:
        """The last state of each drawing that Clear, a data set or a scene has replaced, oldest first."""
        found, seen = [], self.now.drawings
        for step in reversed(self._past):
            if step.drawings - seen:
                found.append(step)
                seen |= step.drawings
        return found[:EARLIER_DRAWINGS][::-1]

    @property
    def just_replaced_drawing(self) -> bool:
        return bool(self._past and self._past[-1].drawings - self.now.drawings)

    @property
    def can_undo(self) -> bool:
        return self.has_changed_after(None)

    def has_changed_after(self, earlier: Snapshot | None) -> bool:
        """Whether Undo has a step to go back to that is later than this one."""
        later = takewhile(lambda step: step is not earlier, reversed(self._past))
        return any(step != self.now for step in later)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        if self.can_undo:
            self._future.append(self.now)
            while self.now == self._future[-1]:  # pass over steps that changed nothing
                self.now = self._past.pop()
            self._gesture = ""

    def redo(self) -> None:
        if self.can_redo:
            self._past.append(self.now)
            self.now = self._future.pop()


def _newest(old: Mapping[str, T], changes: Mapping[str, T], limit: int) -> dict[str, T]:
    """No page has so many names, but a link or a browser could invent them without end."""
    unchanged = [item for item in old.items() if item[0] not in changes]
    return dict([*unchanged, *changes.items()][-limit:])
