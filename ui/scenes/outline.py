"""Arranging a lecture. A removed scene keeps its row, so that it can be put back."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.scenes.format import MAX_SCENES, Scene
from ui.scenes.lecture import Lecture, built_in_scenes


class Row(NamedTuple):
    scene: Scene
    removed: bool = False


class Outline:
    def __init__(self, lecture: Lecture) -> None:
        self._lecture = lecture
        self.removed: dict[int, Scene] = {}  # by row

    @property
    def rows(self) -> list[Row]:
        rows = [Row(scene) for scene in self._lecture.scenes]
        for at, scene in sorted(self.removed.items()):
            rows.insert(at, Row(scene, removed=True))
        return rows

    def position(self, row: int) -> int:
        """Among the lecture's scenes."""
        return sum(not earlier.removed for earlier in self.rows[:row])

    def row_of(self, position: int) -> int:
        return [at for at, row in enumerate(self.rows) if not row.removed][position]

    def beside(self, row: int, direction: int) -> int | None:
        kept = [at for at, other in enumerate(self.rows) if not other.removed]
        return next((at for at in kept[::direction] if (at - row) * direction > 0), None)

    def move(self, row: int, direction: int) -> None:
        rows = self.rows
        if (to := self.beside(row, direction)) is not None:
            rows[row], rows[to] = rows[to], rows[row]
            self._arrange(rows)

    def set_removed(self, row: int, removed: bool) -> None:
        rows = self.rows
        rows[row] = Row(rows[row].scene, removed)
        self._arrange(rows)

    def insert(self, scene: Scene) -> int:
        """After the current scene, or else last. Returns its row."""
        rows, current = self.rows, self._lecture.current
        at = len(rows) if current is None else self.row_of(current) + 1
        self._arrange([*rows[:at], Row(scene), *rows[at:]])
        return at

    def start_over(self, scenes: Sequence[Scene]) -> None:
        """The scenes that the visitor wrote count as removed, so none is lost."""
        own = [Row(row.scene, removed=True) for row in self.rows if row.scene not in built_in_scenes()]
        self._lecture.leave()
        self._arrange([*own, *map(Row, scenes)])

    def _arrange(self, rows: list[Row]) -> None:
        self._lecture.use([row.scene for row in rows if not row.removed])
        self.removed = dict(
            [(at, row.scene) for at, row in enumerate(rows) if row.removed][-2 * MAX_SCENES :]
        )
