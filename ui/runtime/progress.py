"""How far a student has come in study mode."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from ui.runtime.records import Record
from ui.scenes.format import Name, Scene

MOST_REMEMBERED = 500  # over all the lectures that one browser sees


class Progress(Record):
    name, lasts = "study", "browser"
    # Each by a scene's key.
    picks: dict[Name, int] = Field(default_factory=dict)
    solved: tuple[Name, ...] = ()
    last: Name = ""

    def at(self, scene: Scene) -> Self:
        return self.model_copy(update={"last": scene.key})

    def with_pick(self, scene: Scene, choice: int) -> Self:
        picks = [*self.picks.items(), (scene.key, choice)]
        return self.model_copy(update={"picks": dict(picks[-MOST_REMEMBERED:])})

    def with_solved(self, scene: Scene) -> Self:
        solved = tuple(dict.fromkeys([*self.solved, scene.key]))
        return self.model_copy(update={"solved": solved[-MOST_REMEMBERED:]})

    def has_done(self, scene: Scene) -> bool:
        return scene.key in (self.solved if scene.goal else self.picks)

    def summary(self, scenes: Sequence[Scene]) -> str:
        kinds = {
            "questions answered": [scene for scene in scenes if scene.choices],
            "challenges solved": [scene for scene in scenes if scene.goal],
        }
        return ", ".join(
            f"{sum(map(self.has_done, among))} of {len(among)} {kind}"
            for kind, among in kinds.items()
            if among
        )
