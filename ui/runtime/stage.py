"""What an experiment works with: controls in; a picture, a takeaway and an explanation out."""

import inspect
import textwrap
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import Any, NoReturn, TypeVar, cast

import numpy as np

from sources import ImageSet, Photo
from ui.runtime.controls import Controls
from ui.runtime.html import Content, html, progress_bar, tag
from ui.runtime.image_library import OWN, ImageLibrary
from ui.runtime.jobs import Job, Scheduler, Steps
from ui.runtime.programs import Lines, write_program
from ui.runtime.records import Record
from ui.runtime.shown import Chart, ChartPlace, Condition, Drawing, Export, Shown
from ui.runtime.workspace import TABLES, Workspace
from ui.scenes.point_set import PointSet

T = TypeVar("T")
R = TypeVar("R", bound=Record)

FRAME_MS = 30


class NotReady(Exception):
    """Ends an experiment early, once the stage says why."""


class Stage(Controls):
    def __init__(
        self, workspace: Workspace, shown: Shown, scheduler: Scheduler, library: ImageLibrary
    ) -> None:
        super().__init__(workspace, shown)
        self.library = library
        self.board_size = workspace.message.size
        self.dragging = workspace.message.dragging
        self.tables: Mapping[str, PointSet] = workspace.tables
        self.photo: Photo | None = workspace.photo
        self.own_images: ImageSet | None = workspace.own_images
        self.teaching, self.taught_source = workspace.teaching, workspace.taught_source
        self.camera, self.live_picture = workspace.message.camera, workspace.message.live
        self._scheduler = scheduler
        self._earlier_jobs, workspace.jobs = workspace.jobs, []

    @property
    def brief(self) -> bool:
        """Only a few controls are in view, so draw fewer and larger things."""
        return self._shown.kept is not None

    def keeps(self, control: str) -> bool:
        return self._shown.kept is None or control in self._shown.kept

    # The points on a board.

    def points(self, name: str, make: Callable[..., PointSet], *recipe: Hashable) -> PointSet:
        """The board `name`: make(*recipe) and whatever the visitor has done to it since."""
        now = self._state.now
        if name not in now.boards or now.recipes.get(name) not in (None, recipe):
            self._state.put(name, make(*recipe))
        self._state.note_recipe(name, recipe)
        self._shown.board_name = name
        state = self._state  # with self in it, the lambda would keep this frame's pictures in a cycle
        self._shown.points_are_fresh = lambda: (
            state.now.settings.get(f"{name}.dataset") not in TABLES
            and state.now.boards[name].same_as(make(*recipe))
        )
        if self._state.just_replaced_drawing and self._workspace.can_undo(self._shown.page):
            self.note("Undo brings the earlier points back.")
        return self._state.now.boards[name]

    def replace_points(self, name: str, points: PointSet) -> PointSet:
        self._state.put(name, points)
        return points

    def allow_edits(self) -> None:
        self._shown.editable = True

    def place(self, name: str, points: PointSet, default: tuple[float, float]) -> np.ndarray:
        """Where a handle is on that board. The default is in shares of its width and height."""
        at = self.vector(name, points.bounds[::2] + points.spans * default, -np.inf, np.inf)
        placed = points.placed(at)[0]
        if np.any(np.abs(placed - at) > points.spans / 100):  # left behind when the axes changed
            placed = points.placed(points.bounds[::2] + points.spans * default)[0]
        return placed

    # The paint on a pad, which ui/widgets/pad.py turns into a picture.

    def paint(self, pad: str) -> str:
        self._shown.pads.add(pad)
        return self._state.now.pads.get(pad, "")

    def wipe(self, pad: str) -> None:
        self._state.paint({pad: ""})

    # What is shown.

    def show(self, *boards: Drawing) -> None:
        """One board, or two with the same points."""
        self._shown.boards = list(boards)
        self._shown.wide |= len(boards) > 1

    def widen(self) -> None:
        """Put the controls under the picture."""
        self._shown.wide = True

    def figure(self, *content: Content, width: float = 56, height: float = 33) -> None:
        """HTML laid out in a box of width x height em, which is scaled to fill the picture's place."""
        self._shown.figure = tag(".figure", content, style=f"--width:{width};--height:{height}")

    def chart(
        self, build: Callable[[], Chart], alt: str, place: ChartPlace = "beside", share: float = 0.45
    ) -> None:
        """A chart, alone or with `share` of the picture's place. Beside a board, it waits during a drag."""
        figure = self.hold("chart", self._shown.values.get("view"), build) if self._shown.boards else build()
        self._shown.chart = {"figure": figure, "alt": alt, "place": place, "share": share}

    def takeaway(self, *content: Content) -> None:
        """The one sentence to remember, worded from the result on screen."""
        self._shown.sentence = html(*content)

    def note(self, sentence: str) -> None:
        """Small print under the takeaway, such as a k that had to be lowered."""
        self._shown.notes.append(sentence)

    def disclose(self, sentence: str) -> None:
        """A note that the data are generated or made up. The hall sees this one too."""
        self._shown.disclosures.append(sentence)

    def goal(self, name: str, met: Condition, *, fair: Condition = True) -> None:
        """Whether the challenge of that name is solved, and with all untouched that it needs as it was."""
        self._shown.goals[name] = met, fair

    def announce(self, sentence: str) -> None:
        """News, above the picture until the visitor's next action."""
        self._workspace.notice = sentence

    def explain(self, prose: str, *formulas: str, source: tuple[Callable[..., object], ...] = ()) -> None:
        """How it works. The prose is Markdown and the formulas LaTeX: never put a visitor's text in them."""
        code = "\n".join(map(_source_of, source))
        self._shown.explanation = {"prose": inspect.cleandoc(prose), "formulas": formulas, "code": code}

    # What Share offers. Each is made only when it is asked for.

    def export(self, label: str, file_name: str, make: Callable[[], bytes]) -> None:
        """It takes the place of an earlier export with that file name."""
        others = [export for export in self._shown.exports if export.file_name != file_name]
        self._shown.exports = [*others, Export(label, file_name, make)]

    def export_slide(self, make: Callable[[], dict[str, object]]) -> None:
        """Named pictures, for static/shell/slide.js to draw."""
        self._shown.slide = make

    def program(self, lines: Callable[..., Lines], *arguments: object) -> None:
        """lines(*arguments) repeat the page's result with the library, and print it."""
        self._shown.python = lambda: write_program(lines(*arguments))

    # From one frame to the next.

    def recall(self, kind: type[R]) -> R:
        in_scene = kind.lasts == "scene"
        return kind.among(self._state.now.records if in_scene else self._workspace.records[kind.lasts])

    def remember(self, record: Record) -> None:
        if record.lasts == "scene":
            self._state.record(record.by_name())
        else:
            self._workspace.records[record.lasts] |= record.by_name()

    def cached(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """compute(), kept for this visitor until the key changes or the page is set up again."""
        if name not in self._state.cache or self._state.cache[name][0] != key:
            self._state.cache[name] = key, compute()
        return cast(T, self._state.cache[name][1])

    def hold(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """compute(), but during a drag the value from before it, for as long as the key stays the same."""
        if not self.dragging:
            self._state.cache.pop(name, None)
        return self.cached(name, key, compute)

    def animate(self, now: int, end: int, speed: int = 1) -> int:
        """This frame's position on the way up to `end`. Frames follow until it is reached."""
        frames = 1 + self._workspace.pause_ms // FRAME_MS  # on a busy server, some are skipped
        position = min(now + speed * frames, end)
        if position < end:
            self.again(FRAME_MS)
        return position

    def again(self, milliseconds: int | None = None) -> None:
        """Run the experiment again this soon after it is painted, or at the pace of a progress bar."""
        wanted = self._scheduler.poll_ms if milliseconds is None else milliseconds
        self._shown.poll_ms = wanted if self._shown.poll_ms is None else min(self._shown.poll_ms, wanted)

    # Heavy work.

    def job(self, work: Callable[..., Steps[T]], *arguments: Hashable) -> Job[T]:
        """For a picture that shows results as they come. The job's error is raised here."""
        job = self._scheduler.job(work, arguments, keep=self._shown.values.get("images") != OWN)
        self._workspace.jobs.append(job)
        self._scheduler.run(job, newly_watched=job not in self._earlier_jobs)
        if not job.done:
            self.again()
        elif job.error:
            self._scheduler.forget(job)
            raise job.error
        return job

    def result(self, label: str, work: Callable[..., Steps[T | None]], *arguments: Hashable) -> T:
        """The last result of heavy work. Until then the experiment ends here, so draw its controls first."""
        job = self.job(work, *arguments)
        if not job.done or job.error:  # an error that came just now is raised in the next frame
            self.wait(label, job.fraction)
        return cast(T, job.value)

    @property
    def timed_elsewhere(self) -> bool:
        """A result in this frame came with the exported site, so a duration in it is not this computer's."""
        return any(job.prepared for job in self._workspace.jobs)

    def wait(self, label: str, fraction: float | None = None) -> NoReturn:
        """End this frame with a progress bar in place of the picture."""
        self.again()
        self.figure(tag(".waiting", progress_bar(fraction, label)))
        raise NotReady


Experiment = Callable[[Stage], None]


@cache
def _source_of(code: Any) -> str:
    return textwrap.dedent(inspect.getsource(code))
