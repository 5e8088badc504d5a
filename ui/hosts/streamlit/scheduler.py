"""Sharing one interpreter between many visitors, with jobs on two threads of their own."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy  # noqa: F401  (loads BLAS, so that it can be limited below)
from cachetools import TTLCache
from threadpoolctl import threadpool_limits

from ui.runtime.jobs import QUICK_JOB_SECONDS, Job, Scheduler

ABANDONED_AFTER_SECONDS = 2.0
DRAG_LINGERS_SECONDS = 0.2
MS_PER_OTHER_WATCHER = 60
LONGEST_PAUSE_MS = 1000  # well inside the time after which a job counts as abandoned


class ThreadScheduler(Scheduler):
    """The workers take turns over all jobs, a step at a time, so a long one cannot hold up a short one."""

    poll_ms = 120

    def __init__(self) -> None:
        super().__init__()
        # Threads that make many small numpy calls hand the interpreter back and forth at each one, which
        # costs more than the calls. Taking turns is several times quicker for all of them.
        self._turn = threading.Lock()
        self._workers = ThreadPoolExecutor(2, "job", initializer=_lower_priority)
        self._only_job, self._drag_ends = threading.Lock(), 0.0
        self._last_watched: dict[Job[Any], float] = {}  # the jobs that are running
        self._watchers: TTLCache[str, None] = TTLCache(maxsize=1000, ttl=1.5)
        # Visitors already share the cores. BLAS threads on top would spend them waiting for each other.
        threadpool_limits(1, user_api="blas")
        atexit.register(self._drop_paused_work)

    def run(self, job: Job[Any], newly_watched: bool) -> None:
        if job.done:
            return
        with self._lock:
            if job not in self._last_watched:
                self._workers.submit(self._advance, job)
            self._last_watched[job] = time.monotonic()
        if newly_watched:
            self._turn.release()
            job.finished.wait(QUICK_JOB_SECONDS)
            self._turn.acquire()

    def run_to_the_end(self, task: Callable[[], None]) -> None:
        threading.Thread(target=task, daemon=True).start()

    def turn(self) -> AbstractContextManager[object]:
        return self._turn

    def make_room_for_a_drag(self) -> None:
        """For a moment, jobs take their steps one at a time. Two at once would halve the drag's rate."""
        self._drag_ends = time.monotonic() + DRAG_LINGERS_SECONDS

    def pause_ms(self, session: str) -> int:
        """Nothing when alone. In a class the frames are shared out, so that clicks stay quick."""
        self._watchers[session] = None
        return min(MS_PER_OTHER_WATCHER * (len(self._watchers) - 1), LONGEST_PAUSE_MS)

    def _advance(self, job: Job[Any]) -> None:
        with self._only_job if time.monotonic() < self._drag_ends else nullcontext():
            with self._turn:  # let waiting visitors go first
                pass
            job.advance()
        with self._lock:
            if job.done or time.monotonic() - self._last_watched[job] > ABANDONED_AFTER_SECONDS:
                del self._last_watched[job]
            else:
                self._workers.submit(self._advance, job)

    def _drop_paused_work(self) -> None:
        """A generator left until the interpreter ends finds its module gone, and prints a traceback."""
        for job in list(self._held.values()):
            job.steps = iter(())


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process, not one thread
        os.nice(5)
