"""While a lecturer talks, the next steps' heavy work is done, so that the room sees no progress bar."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from ui.runtime.image_library import OWN
from ui.runtime.session import Session

STEPS_AHEAD = 3
PAUSE_SECONDS = 0.5
_worker = ThreadPoolExecutor(1, "look-ahead")


class LookAhead:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._step: int | None = None

    def follow(self) -> None:
        """Call after each frame."""
        workspace = self._session.workspace
        shared = workspace.preferences.get("images") != OWN  # no result on one's own images is kept
        in_hall = workspace.message.presenting and not workspace.lecture.guest  # a guest has no next scene
        step = workspace.lecture.step if in_hall and shared else None
        if step != self._step:
            self._step = step
            if step is not None:
                coming = [each for each in workspace.lecture.steps_for(challenges=False) if each >= step]
                _worker.submit(self._rehearse, self._session.understudy(), step, coming[: 1 + STEPS_AHEAD])

    def _rehearse(self, understudy: Session, current: int, steps: list[int]) -> None:
        """The step on screen comes first, so that its own work has the cores to itself."""
        workspace = understudy.workspace
        for step in steps:
            workspace.go_to_step(step)
            while self._is_still_at(current):
                understudy.show(workspace.lecture.scenes[step // 2].page)
                if all(job.done for job in workspace.jobs):
                    break
            else:
                return

    def _is_still_at(self, step: int) -> bool:
        """After a pause, in which the lecturer may have gone on, or the server begun to stop."""
        time.sleep(PAUSE_SECONDS)
        return self._step == step and threading.main_thread().is_alive()
