"""A list of scenes and the place reached in it."""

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
        self.step: int | None = None
        self.scene_changed = False  # by the visitor, since it was set up

    @property
    def is_own(self) -> bool:
        return self.scenes != built_in_scenes()

    def use(self, scenes: Sequence[Scene]) -> None:
        """The current scene stays current if it is among them."""
        if len(scenes) > MAX_SCENES or len(write_scenes(scenes)) > MAX_FILE_BYTES:
            raise SceneError(f"A lecture holds at most {MAX_SCENES} scenes and {MAX_FILE_BYTES // 10**6} MB.")
        self.step = 2 * scenes.index(self.scene) + self.answered if self.scene in scenes else None
        self.scenes = tuple(scenes)

    def insert(self, scene: Scene) -> None:
        """Put a scene after the current one, or else last, and make it current."""
        at = len(self.scenes) if self.step is None else self.step // 2 + 1
        self.use([*self.scenes[:at], scene, *self.scenes[at:]])
        self.step, self.scene_changed = 2 * at, False

    def reveal_with(self, view: Setup, **words: str) -> None:
        """Make the current scene's reveal whatever differs between it and the view, and reword it."""
        scene, at = self.scene, (self.step or 0) // 2
        if scene is not None:
            reveal = Setup(
                settings={name: v for name, v in view.settings.items() if scene.settings.get(name) != v},
                boards={
                    name: board for name, board in view.boards.items() if scene.boards.get(name) != board
                },
                pads={name: pad for name, pad in view.pads.items() if scene.pads.get(name) != pad},
                records={name: r for name, r in view.records.items() if scene.records.get(name) != r},
            )
            self.use(
                [
                    *self.scenes[:at],
                    scene.model_copy(update={"reveal": reveal, **words}),
                    *self.scenes[at + 1 :],
                ]
            )
            self.step, self.scene_changed = 2 * at + 1, False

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
