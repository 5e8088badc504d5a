"""Training takes about a second, which is too quick to follow, so it is shown a checkpoint a frame."""

from collections.abc import Hashable
from typing import cast

from ui.stage import FRAME_MS, Stage


def rewind(stage: Stage) -> None:
    stage.state.memory.pop("playback", None)


def play(stage: Stage, run: Hashable, wanted: int, ready: int) -> int:
    """The checkpoint to show on the way to `wanted`, of a run that has reached `ready`.

    A new run starts at 0. Going back, or dragging a slider, is followed at once.
    """
    last_run, shown = cast(tuple[Hashable, int], stage.state.memory.get("playback", (None, 0)))
    following = shown + stage.frames_due if run == last_run else 0
    shown = min(wanted if stage.workspace.message.dragging else following, wanted, ready)
    stage.state.memory["playback"] = run, shown
    if shown < min(wanted, ready):
        stage.again(FRAME_MS)
    return shown
