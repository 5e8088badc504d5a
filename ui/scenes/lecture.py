"""A list of scenes and the place reached in it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ui.scenes.format import MAX_FILE_BYTES, MAX_SCENES, Scene, SceneError, read_scenes, write_scenes


@cache
def built_in_scenes() -> tuple[Scene, ...]:
    return tuple(read_scenes(Path(__file__).with_name("lecture.json").read_bytes()))


class Lecture:
    """A step is 2 * the scene's position for its question, plus 1 for its answer."""

    def __init__(self) -> None:
        self.scenes: Sequence[Scene] = built_in_scenes()
        self.guest: Scene | None = None  # from a link; it plays alone, and leaves the list as it is
        self.step: int | None = None
        # Each since the scene was set up.
        self.scene_changed = False  # by the visitor
        self.solved = False
        self.solution_shown = False

    @property
    def is_own(self) -> bool:
        return self.scenes != built_in_scenes()

    @property
    def playing(self) -> Sequence[Scene]:
        return (self.guest,) if self.guest else self.scenes

    def leave(self) -> None:
        self.step = self.guest = None

    def use(self, scenes: Sequence[Scene]) -> None:
        """The current scene stays current if it is among them."""
        if len(scenes) > MAX_SCENES or len(write_scenes(scenes)) > MAX_FILE_BYTES:
            raise SceneError(f"A lecture holds at most {MAX_SCENES} scenes and {MAX_FILE_BYTES // 10**6} MB.")
        if not self.guest:
            same = [at for at, scene in enumerate(scenes) if scene == self.scene]
            at = min(same, key=lambda at: scenes[at] is not self.scene, default=None)  # among twins, itself
            self.step = None if at is None else 2 * at + self.answered
        self.scenes = tuple(scenes)

    def replace(self, position: int, scene: Scene) -> None:
        step = self.step
        self.use([*self.scenes[:position], scene, *self.scenes[position + 1 :]])
        self.step = step if step is None or step in self.steps else step - 1  # it may have lost its answer

    @property
    def current(self) -> int | None:
        """The position in the list of the scene that is playing."""
        return None if self.step is None or self.guest else self.step // 2

    @property
    def steps(self) -> list[int]:
        return [
            2 * at + answered for at, scene in enumerate(self.playing) for answered in range(1 + scene.asks)
        ]

    @property
    def scene(self) -> Scene | None:
        return None if self.step is None else self.playing[self.step // 2]

    @property
    def answered(self) -> bool:
        return self.step is not None and self.step % 2 == 1

    @property
    def asking(self) -> bool:
        return bool(self.scene and self.scene.asks and not self.answered)

    @property
    def position(self) -> str:
        return "" if self.current is None else position_of(self.current, self.scenes)

    def scene_in(self, page: str, view: str) -> Scene | None:
        """The scene that is playing, unless the visitor has gone to another tab."""
        if (scene := self.scene) is None:
            return None
        revealed = scene.reveal.settings if scene.reveal and (self.answered or self.solution_shown) else {}
        its_view = revealed.get("view", scene.settings.get("view"))
        return scene if scene.page == page and its_view in (None, view) else None

    def steps_for(self, *, challenges: bool) -> list[int]:
        return [step for step in self.steps if challenges or not self.playing[step // 2].goal]

    def step_beside(self, direction: int, page: str, *, challenges: bool) -> int | None:
        """The next (+1) or previous (-1) step. A lecture not yet begun starts on the page in view."""
        steps = self.steps_for(challenges=challenges)
        if self.step is None:
            on_this_page = [step for step in steps if self.playing[step // 2].page == page]
            return next(iter(on_this_page + steps), None) if direction > 0 else None
        return next((step for step in steps[::direction] if (step - self.step) * direction > 0), None)

    def scene_after(self) -> Scene | None:
        """In the hall, which leaves the challenges out."""
        later = () if self.step is None else self.playing[self.step // 2 + 1 :]
        return next((scene for scene in later if not scene.goal), None)


def position_of(at: int, scenes: Sequence[Scene]) -> str:
    """Challenges are counted apart, so that a scene has one number in the hall and in study mode."""
    is_challenge = bool(scenes[at].goal)
    alike = [position for position, scene in enumerate(scenes) if bool(scene.goal) == is_challenge]
    return f"{'Challenge ' * is_challenge}{alike.index(at) + 1}/{len(alike)}"
