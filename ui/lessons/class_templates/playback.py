"""Training takes about a second, which is too quick to follow, so it is shown a checkpoint a frame."""

from collections.abc import Hashable
from typing import cast

from ui.runtime.stage import FRAME_MS, Stage


def rewind(stage: Stage) -> None:
    stage._state.cache.pop("playback", None)


def play(stage: Stage, run: Hashable, wanted: int, ready: int) -> int:
    """The checkpoint to show on the way to `wanted`, of a run that has reached `ready`.

    A new run starts at 0. Going back, or dragging a slider, is followed at once.
    """
    last_run, shown = cast(tuple[Hashable, int], stage._state.cache.get("playback", (None, 0)))
    following = shown + stage.animate(0, 1) if run == last_run else 0
    shown = min(wanted if stage.dragging else following, wanted, ready)
    stage._state.cache["playback"] = run, shown
    if shown < min(wanted, ready):
        stage.again(FRAME_MS)
    return shown
