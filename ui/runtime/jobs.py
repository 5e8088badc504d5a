"""Heavy work: bounded, shared between visitors, and paused when nobody looks.

A job is a generator that yields (fraction done, result so far). A scheduler decides when it takes its steps.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

T = TypeVar("T")
Work = TypeVar("Work", bound=Callable[..., object])
Steps = Iterator[tuple[float | None, T]]

QUICK_JOB_SECONDS = 0.15  # a job that ends this soon never flashes a progress bar
ALWAYS_LIVE: set[object] = set()


class Job(Generic[T]):
    def __init__(self, steps: Steps[T], prepared: bool = False) -> None:
        self.prepared = prepared  # on another computer, when the site was exported
        self.fraction: float | None = None
        self.value: T | None = None
        self.error: Exception | None = None
        self.finished = threading.Event()
        self.steps = steps
        self.seconds = 0.0  # of work so far

    @property
    def done(self) -> bool:
        return self.finished.is_set()

    def advance(self) -> None:
        start = time.monotonic()
        try:
            self.fraction, self.value = next(self.steps)
        except StopIteration:
            self.finished.set()
        except Exception as error:  # the page that watches this job reports it
            self.error = error
            self.finished.set()
        self.seconds += time.monotonic() - start


def always_live(work: Work) -> Work:
    """For a quick job that times itself: an exported site runs it in the browser, and never ahead."""
    ALWAYS_LIVE.add(work)
    return work


def in_one_step(function: Callable[..., T], *arguments: Hashable) -> Steps[T]:
    yield 1.0, function(*arguments)


class Scheduler:
    """Runs jobs without threads, a little in each frame. A host with threads overrides how."""

    poll_ms = 0  # between the frames of a progress bar
    slow_jobs_kept, quick_jobs_kept = 24, 48
    unfinished_jobs_kept = 6  # few, as each holds all that it works on: up to 60 MB

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: WeakValueDictionary[Hashable, Job[Any]] = WeakValueDictionary()  # by visitors
        # These wait for the next visitor. They are apart, so that many quick jobs do not push out a slow one.
        self._slow: TTLCache[Hashable, Job[Any]] = TTLCache(self.slow_jobs_kept, ttl=3600)
        self._quick: TTLCache[Hashable, Job[Any]] = TTLCache(self.quick_jobs_kept, ttl=3600)
        self._unfinished: TTLCache[Hashable, Job[Any]] = TTLCache(self.unfinished_jobs_kept, ttl=3600)

    def job(self, work: Callable[..., Steps[T]], arguments: tuple[Hashable, ...], keep: bool) -> Job[T]:
        """Equal requests share a job. Without `keep`, it goes as soon as no visitor holds it."""
        key = (work, arguments)
        with self._lock:
            job = self._held[key] = self._held.get(key) or self.start(work, arguments)
            if keep:
                self._keep(key, job)
        return job

    def _keep(self, key: Hashable, job: Job[Any]) -> None:
        for known, other in [*self._unfinished.items(), (key, job)]:
            if other.done:
                self._unfinished.pop(known, None)
                (self._slow if other.seconds > QUICK_JOB_SECONDS else self._quick)[known] = other
            elif other is job:
                self._unfinished[key] = job

    def start(self, work: Callable[..., Steps[T]], arguments: tuple[Hashable, ...]) -> Job[T]:
        return Job(work(*arguments))

    def forget(self, job: Job[Any]) -> None:
        """Let the next request start afresh, as after a failure that may not recur."""
        with self._lock:
            for key in [key for key, known in self._held.items() if known is job]:
                del self._held[key]
                for kept in (self._slow, self._quick, self._unfinished):
                    kept.pop(key, None)

    def run(self, job: Job[Any], newly_watched: bool) -> None:
        """Called in each frame that wants the job, which pauses when the calls stop."""
        deadline = time.monotonic() + QUICK_JOB_SECONDS
        while not job.done and time.monotonic() < deadline:
            job.advance()

    def run_to_the_end(self, task: Callable[[], None]) -> None:
        """For work that goes on when the visitor leaves the page."""
        task()

    def turn(self) -> AbstractContextManager[object]:
        """Held while an experiment runs."""
        return nullcontext()

    def pause_ms(self, session: str) -> int:
        """How long a visitor who watches progress or an animation must wait between frames."""
        return 0
