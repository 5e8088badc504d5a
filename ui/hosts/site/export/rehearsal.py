"""Running every opening view and every step of the lecture, to keep what their jobs compute."""

import io
import pickle
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from engine import KNearestNeighbors
from sources import ImageSet
from ui.hosts import experiments_of
from ui.hosts.site.prepared import job_name
from ui.runtime.image_library import CIFAR, GENERATED, ImageLibrary
from ui.runtime.jobs import Job, Scheduler, Steps
from ui.runtime.session import Session
from ui.scenes.format import Scene
from ui.scenes.pages import LESSONS
from ui.widgets.image_sets import shipped_model

T = TypeVar("T")

MOST_FRAMES = 500  # an animation may never end


def prepared_results(images: Mapping[str, ImageSet], lecture: Sequence[Scene]) -> dict[str, bytes]:
    """Pickles, by the name of their job."""
    recorder = _Recorder()
    session = partial(Session, experiments_of, recorder, HeldImages(recorder, images))
    with threadpool_limits(1, user_api="blas"):  # as in the app, so that sums round alike
        for visitor, move in tqdm(list(_moves(session, images, lecture)), "Computing", leave=False, unit=""):
            move()
            for _ in range(MOST_FRAMES):
                if visitor.respond(None, visitor.shown.page)["poll"] is None:
                    break
    return recorder.results


def _moves(
    session: Callable[[], Session], images: Mapping[str, ImageSet], lecture: Sequence[Scene]
) -> Iterator[tuple[Session, Callable[[], None]]]:
    for origin in images:
        visitor = session()
        for page in LESSONS:
            for view in experiments_of(page):
                opening = Scene(page=page, settings={"view": view, "images": origin})
                yield visitor, partial(visitor.workspace.open, opening)
    visitor = session()
    visitor.workspace.lecture.use(lecture)
    for step in visitor.workspace.lecture.steps:
        yield visitor, partial(visitor.workspace.go_to_step, step)


class HeldImages(ImageLibrary):
    def __init__(self, scheduler: Scheduler, images: Mapping[str, ImageSet]) -> None:
        super().__init__(scheduler)
        self._images = images

    def find_cifar(self) -> Path | None:
        return Path(CIFAR) if CIFAR in self._images else None

    def load_cifar(self, path: Path) -> Steps[ImageSet]:
        yield 1.0, self._images[CIFAR]

    def load_generated(self) -> Steps[ImageSet]:
        yield 1.0, self._images[GENERATED]


class _Recorder(Scheduler):
    def __init__(self) -> None:
        super().__init__()
        self.results: dict[str, bytes] = {}
        self._jobs: dict[str, Job[Any]] = {}

    def start(self, work: Callable[..., Steps[T]], arguments: tuple[Hashable, ...]) -> Job[T]:
        name = job_name(work, arguments)
        job = self._jobs.get(name or "") or super().start(work, arguments)
        while not job.done:
            job.advance()
        if name and job.value is not None and not job.error:
            self._jobs[name] = job
            if pickled := portable_pickle(job.value):
                self.results[name] = pickled
        return job


def portable_pickle(value: object) -> bytes | None:
    """None for a value that holds images or their index, which a browser has or builds by itself."""
    buffer = io.BytesIO()
    try:
        _Pickler(buffer, protocol=5).dump(value)
    except _NotPortable:
        return None
    return buffer.getvalue()


class _NotPortable(Exception):
    pass


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ImageSet | KNearestNeighbors):
            raise _NotPortable
        if thing is shipped_model():  # pages tell it by identity
            return shipped_model, ()
        if isinstance(thing, np.ndarray) and thing.dtype == np.int64 and np.all(np.abs(thing) < 2**31):
            return np.asarray, (
                thing.astype(np.int32),
                int,
            )  # 32 bits in a browser, where np.bincount insists
        return NotImplemented
