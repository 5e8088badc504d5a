"""Training takes about a second, which is too quick to follow, so it is shown a checkpoint a frame."""

from collections.abc import Hashable

from ui.runtime.stage import Stage


def play(stage: Stage, run: Hashable, end: int) -> int:
    """The checkpoint to show on the way to `end`. A new run starts at 0; a drag is followed at once."""
    position = stage.cached("playback", run, lambda: {"shown": -1})
    if stage.pressed("replay"):
        position["shown"] = -1
    position["shown"] = end if stage.dragging else stage.animate(position["shown"], end)
    return position["shown"]
