"""A list of scenes and the place reached in it."""

import secrets
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ui.scenes import MAX_FILE_BYTES, MAX_SCENES, Scene, SceneError, read_scenes, write_scenes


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
            return next((step for step in self.steps if self.scenes[step // 2].page == page), 0)
        position = self.steps.index(self.step) + direction
        return self.steps[position] if 0 <= position < len(self.steps) else None
