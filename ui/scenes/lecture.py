"""A list of scenes and the place reached in it."""

import secrets
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ui.scenes.format import MAX_FILE_BYTES, MAX_SCENES, Scene, SceneError, Setup, read_scenes, write_scenes


@cache
def built_in_scenes() -> tuple[Scene, ...]:
    return tuple(read_scenes(Path(__file__).with_name("lecture.json").read_bytes()))


class Lecture:
    """A step is 2 * the scene's position for its question, plus 1 for its answer."""

    def __init__(self) -> None:
        self.scenes: Sequence[Scene] = built_in_scenes()
        self.revision = ""  # empty for the built-in lecture
        self.step: int | None = None

    def use(self, scenes: Sequence[Scene]) -> None:
        if len(scenes) > MAX_SCENES or len(write_scenes(scenes)) > MAX_FILE_BYTES:
            raise SceneError(f"A lecture holds at most {MAX_SCENES} scenes and {MAX_FILE_BYTES // 10**6} MB.")
        self.scenes, self.step = tuple(scenes), None
        self.revision = "" if self.scenes == built_in_scenes() else secrets.token_hex(4)

    def insert(self, scene: Scene) -> None:
        """Put a scene after the current one, or else last, and make it current."""
        at = len(self.scenes) if self.step is None else self.step // 2 + 1
        self.use([*self.scenes[:at], scene, *self.scenes[at:]])
        self.step = 2 * at

    def remove(self, at: int) -> None:
        self.use([*self.scenes[:at], *self.scenes[at + 1 :]])

    def swap(self, at: int) -> None:
        """Exchange a scene with the one after it."""
        self.use([*self.scenes[:at], *reversed(self.scenes[at : at + 2]), *self.scenes[at + 2 :]])

    def reveal_with(self, view: Setup) -> None:
        """Make the current scene's reveal whatever differs between it and the view."""
        scene, at = self.scene, (self.step or 0) // 2
        if scene is not None:
            reveal = Setup(
                settings={name: v for name, v in view.settings.items() if scene.settings.get(name) != v},
                boards={
                    name: board for name, board in view.boards.items() if scene.boards.get(name) != board
                },
                records={name: r for name, r in view.records.items() if scene.records.get(name) != r},
            )
            self.use([*self.scenes[:at], scene.model_copy(update={"reveal": reveal}), *self.scenes[at + 1 :]])
            self.step = 2 * at + 1

    @property
    def steps(self) -> list[int]:
        return [
            2 * at + answered for at, scene in enumerate(self.scenes) for answered in range(1 + scene.asks)
        ]

    @property
    def scene(self) -> Scene | None:
        return None if self.step is None else self.scenes[self.step // 2]

    @property
    def answered(self) -> bool:
        return self.step is not None and self.step % 2 == 1

    def step_beside(self, direction: int, page: str) -> int | None:
        """The next (+1) or previous (-1) step. A lecture not yet begun starts on the page in view."""
        if self.step is None:
            first = next((step for step in self.steps if self.scenes[step // 2].page == page), 0)
            return first if direction > 0 else None
        position = self.steps.index(self.step) + direction
        return self.steps[position] if 0 <= position < len(self.steps) else None
