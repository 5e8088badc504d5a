"""Results that the export computed ahead, and the scheduler that fetches them in place of their jobs."""

import pickle
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from sources import ImageSet
from ui.hosts.site.files import Files
from ui.runtime.jobs import ALWAYS_LIVE, Job, Scheduler, Steps

T = TypeVar("T")

WORK_SECONDS = 0.1  # in one frame, for each job that it watches


def job_name(work: Callable[..., object], arguments: tuple[Hashable, ...]) -> str | None:
    """The same at export and in a browser. None if the job depends on an object that only one of them has."""
    try:
        return None if work in ALWAYS_LIVE else _described((work, *arguments))
    except TypeError:
        return None


def _described(thing: object) -> str:
    match thing:
        case ImageSet():
            return thing.origin
        case FunctionType() if "<" not in thing.__qualname__:
            return f"{thing.__module__}.{thing.__qualname__}"
        case np.generic():
            return repr(thing.item())
        case str() | int() | float() | range() | None:
            return repr(thing)
        case tuple():
            return f"({', '.join(map(_described, thing))})"
        case _ if is_dataclass(thing):
            return type(thing).__name__ + _described(tuple(getattr(thing, f.name) for f in fields(thing)))
    raise TypeError(f"A {type(thing).__name__} has no name that lasts.")


class SiteScheduler(Scheduler):
    poll_ms = 10  # lets a message that is on its way go first
    slow_jobs_kept, quick_jobs_kept = 4, 6  # for one visitor, maybe on a phone: a training run is over 10 MB
    unfinished_jobs_kept = 1

    def __init__(self, files: Files, prepared: Mapping[str, str]) -> None:
        """`prepared` gives the file for a job's name."""
        super().__init__()
        self._files, self._prepared = files, prepared

    def start(self, work: Callable[..., Steps[T]], arguments: tuple[Hashable, ...]) -> Job[Any]:
        file = self._prepared.get(job_name(work, arguments) or "")
        return Job(self._fetch(file), prepared=True) if file else super().start(work, arguments)

    def run(self, job: Job[Any], newly_watched: bool) -> None:
        deadline = time.monotonic() + WORK_SECONDS
        self._files.awaited = False
        while not (job.done or self._files.awaited) and time.monotonic() < deadline:
            job.advance()

    def _fetch(self, file: str) -> Steps[object]:
        contents: list[bytes] = []
        yield from self._files.fetch([file], contents.append)
        yield 1.0, pickle.loads(contents[0])  # as trusted as the site's code, which came from the same place
