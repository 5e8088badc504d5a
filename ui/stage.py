"""What an experiment works with: controls in; a picture, a takeaway and its depth out.

The stage only collects. ui/frame.py hands it to Streamlit once the experiment has run.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeVar, cast

import numpy as np
from markupsafe import Markup

from ui import jobs
from ui.board import Board
from ui.controls import Controls
from ui.markup import Content, html, progress_bar, tag
from ui.point_set import PointSet
from ui.scenes import Scene
from ui.turns import turn_given_up
from ui.workspace import OWN, Workspace

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

T = TypeVar("T")

FRAME_MS = 30
PROGRESS_POLL_MS = 120
QUICK_JOB_SECONDS = 0.15  # a job that ends this soon never flashes a progress bar


class NotReady(Exception):
    """Ends an experiment early, once the stage says why."""


@dataclass(frozen=True)
class Chart:
    build: Callable[[], "Figure"]
    alt: str
    place: Literal["beside", "below"]
    share: float


@dataclass(frozen=True)
class Depth:
    prose: str  # Markdown: never put a visitor's text in it
    formulas: tuple[str, ...]  # LaTeX: nor here
    source: tuple[Callable[..., object], ...]


@dataclass(frozen=True)
class Export:
    label: str
    file_name: str
    make: Callable[[], bytes]


class Stage(Controls):
    def __init__(self, workspace: Workspace, page: str) -> None:
        super().__init__(workspace, page)
        self.board_size = workspace.message.size
        self.wide = False  # set to put the controls under the picture, as two boards need
        self.boards: list[Board] = []
        self.points_in_view: str | None = None
        self.editable = False
        self.dataset_setting: str | None = None  # set where a visitor's table may replace the points
        self.shown_figure = Markup()
        self.shown_chart: Chart | None = None
        self.sentence = Markup()
        self.notes: list[str] = []
        self.shown_depth: Depth | None = None
        self.exports: list[Export] = []
        self.python: Callable[[], str] | None = None  # lines that reproduce the picture with the engine
        self.poll_ms: int | None = None
        self.frames_due = 1 + workspace.pause_ms // FRAME_MS  # on a busy server, an animation skips some
        self._earlier_jobs, workspace.jobs = workspace.jobs, []

    def points(self, name: str, make: Callable[..., PointSet], *recipe: Hashable) -> PointSet:
        """The board `name`: make(*recipe) and whatever the visitor has done to it since."""
        now = self.state.now
        if name not in now.boards or now.recipes.get(name) not in (None, recipe):
            self.state.put(name, make(*recipe))
        self.state.note_recipe(name, recipe)
        self.points_in_view = name
        if self.state.just_replaced_drawing:
            self.note("Undo brings the earlier points back.")
        return self.state.now.boards[name]

    def place(self, name: str, points: PointSet, default: tuple[float, float]) -> np.ndarray:
        """Where a handle is on that board. The default is in shares of its width and height."""
        at = self.vector(name, points.bounds[::2] + points.spans * default, -np.inf, np.inf)
        placed = points.placed(at)[0]
        if np.any(np.abs(placed - at) > points.spans / 100):  # left behind when the axes changed
            placed = points.placed(points.bounds[::2] + points.spans * default)[0]
        return placed

    def show(self, *boards: Board) -> None:
        """One board, or two with the same points."""
        self.boards = list(boards)
        self.wide |= len(boards) > 1

    def figure(self, *content: Content, width: float = 56, height: float = 33) -> None:
        """HTML laid out in a box of width x height em, which is scaled to fill the picture's place."""
        self.shown_figure = tag(".figure", content, style=f"--width:{width};--height:{height}")

    def chart(
        self, build: Callable[[], "Figure"], alt: str, place: Literal["beside", "below"] = "beside",
        share: float = 0.45,
    ) -> None:  # fmt: skip
        """A Plotly chart, alone or with `share` of the picture's place. It waits while a point is dragged."""
        self.shown_chart = Chart(build, alt, place, share)

    def takeaway(self, *content: Content) -> None:
        """The one sentence to remember, worded from the result on screen."""
        self.sentence = html(*content)

    def note(self, sentence: str) -> None:
        """Small print under the takeaway, such as a k that had to be lowered."""
        self.notes.append(sentence)

    def depth(self, prose: str, *formulas: str, source: tuple[Callable[..., object], ...] = ()) -> None:
        self.shown_depth = Depth(prose, formulas, source)

    def export(self, label: str, file_name: str, make: Callable[[], bytes]) -> None:
        self.exports.append(Export(label, file_name, make))

    def scene(self) -> Scene:
        """What is on screen. Defaults are written out, so that it opens the same if they ever change."""
        scene = self.workspace.scene(self.page, boards=[self.points_in_view] if self.points_in_view else [])
        shown = {name: value for name, value in self.values.items() if name not in ("tool", "pen")}
        return Scene(page=scene.page, settings={**scene.settings, **shown}, boards=scene.boards)

    def again(self, milliseconds: int = 0) -> None:
        """Run the experiment again this soon after its picture is painted: an animation or a progress bar."""
        self.poll_ms = milliseconds if self.poll_ms is None else min(self.poll_ms, milliseconds)

    def job(self, work: Callable[..., jobs.Steps[T]], *arguments: Hashable) -> jobs.Job[T]:
        """Heavy work in the background, for a picture that shows its results as they come."""
        job = jobs.watch(work, *arguments, keep=self.values.get("images") != OWN)
        self.workspace.jobs.append(job)
        if job not in self._earlier_jobs:
            with turn_given_up():
                job.wait(QUICK_JOB_SECONDS)
        if not job.done:
            self.again(PROGRESS_POLL_MS)
        return job

    def result(self, label: str, work: Callable[..., jobs.Steps[T | None]], *arguments: Hashable) -> T:
        """The last result of heavy work. Until then the experiment ends here, so draw its controls first."""
        job = self.job(work, *arguments)
        if not job.done:
            self.again(PROGRESS_POLL_MS)
            self.figure(tag(".waiting", progress_bar(job.fraction, label)))
            raise NotReady
        if job.error:
            jobs.forget(job)
            raise job.error
        return cast(T, job.value)


Experiment = Callable[[Stage], None]
