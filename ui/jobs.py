"""Heavy work, off the page's thread: bounded, shared between visitors, and paused when nobody looks.

A job is a generator that yields (fraction done, result so far). Two workers take turns over all
jobs, one yield at a time, so a long evaluation cannot hold up a short training run.
"""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import numpy  # noqa: F401  (loads BLAS, so that it can be limited below)
from cachetools import TTLCache
from threadpoolctl import threadpool_limits

from ui.turns import turn

T = TypeVar("T")
Steps = Iterator[tuple[float | None, T]]

ABANDONED_AFTER_SECONDS = 2.0

# Visitors already share the cores. BLAS threads on top of that would spend them waiting for each other.
threadpool_limits(1, user_api="blas")


def _give_way() -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process, not one thread
        os.nice(5)


_workers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="job", initializer=_give_way)
_lock = threading.Lock()
_wanted: WeakValueDictionary[Hashable, "Job[Any]"] = WeakValueDictionary()  # visitors hold their own
_recent: TTLCache[Hashable, "Job[Any]"] = TTLCache(maxsize=24, ttl=3600)  # and these wait for the next one


class Job(Generic[T]):
    def __init__(self, steps: Steps[T]) -> None:
        self.fraction: float | None = None
        self.value: T | None = None
        self.error: Exception | None = None
        self._steps = steps
        self._finished = threading.Event()
        self._watched_at = 0.0
        self._scheduled = False

    @property
    def done(self) -> bool:
        return self._finished.is_set()

    def wait(self, seconds: float) -> None:
        self._finished.wait(seconds)

    def _schedule(self) -> None:
        self._scheduled = not self.done and time.monotonic() - self._watched_at < ABANDONED_AFTER_SECONDS
        if self._scheduled:
            _workers.submit(self._advance)

    def _advance(self) -> None:
        with turn:  # let waiting visitors go first
            pass
        try:
            self.fraction, self.value = next(self._steps)
        except StopIteration:
            self._finished.set()
        except Exception as error:  # the page that watches this job reports it
            self.error = error
            self._finished.set()
        with _lock:
            self._schedule()


def watch(work: Callable[..., Steps[T]], *arguments: Hashable, keep: bool = True) -> Job[T]:
    """The job for work(*arguments), started or resumed. It runs for as long as this is called again.

    Without `keep`, the job and its arguments go as soon as no visitor holds it.
    """
    key = (work, arguments)
    with _lock:
        job = _wanted[key] = _wanted.get(key) or Job(work(*arguments))
        if keep:
            _recent[key] = job
        job._watched_at = time.monotonic()
        if not job._scheduled:
            job._schedule()
    return job


def forget(job: Job[Any]) -> None:
    """Let the next request start afresh, as after a failure that may not recur."""
    with _lock:
        for key in [key for key, known in _wanted.items() if known is job]:
            del _wanted[key]
            _recent.pop(key, None)


@atexit.register
def _drop_paused_work() -> None:
    """A generator left for the interpreter's last moments finds its module gone, and prints a traceback."""
    for job in list(_wanted.values()):
        job._steps = iter(())
