"""All that belongs to one visitor, and what each event from the browser does to it."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping

from pydantic import ValidationError

from sources import ImageSet, Photo
from ui.runtime.jobs import Job
from ui.runtime.messages import Command, Edit, Event, Message, OpenLink, Press, Restore, SetValues
from ui.runtime.page_state import PageState, Snapshot
from ui.scenes.format import Scene, SceneError, Setup, StoredPoints, Value, read_link, read_scenes
from ui.scenes.lecture import Lecture
from ui.scenes.pages import FIRST_BOARD, HOME, LESSONS
from ui.scenes.point_set import PointSet

OWN_TABLE = "table"  # the data set that stands for an uploaded table

# These follow the visitor from page to page, and undo leaves them alone.
PREFERENCES = frozenset({"tool", "pen", "images"})


class Workspace:
    def __init__(self) -> None:
        self.session = secrets.token_hex(8)
        self.message = Message()
        self.acknowledged = 0
        self.preferences: dict[str, Value] = {}
        self.records: dict[str, dict[str, object]] = {"session": {}, "browser": {}}
        self.lecture = Lecture()
        self.table: PointSet | None = None
        self.photo: Photo | None = None
        self.own_images: ImageSet | None = None
        self.jobs: list[Job] = []  # holding them keeps them alive
        self.pause_ms = 0  # what the last frame of an animation had to wait for other visitors
        self.notice = ""
        # Requests that the next run of the page carries out.
        self.pressed: str | None = None
        self.destination: str | None = None
        self.dialog: str | None = None
        self._pages: dict[str, PageState] = defaultdict(PageState)

    def page(self, page: str) -> PageState:
        return self._pages[FIRST_BOARD if page == HOME else page]

    def set(self, page: str, values: Mapping[str, Value]) -> None:
        self.preferences |= {name: value for name, value in values.items() if name in PREFERENCES}
        self.page(page).set({name: value for name, value in values.items() if name not in PREFERENCES})

    def receive(self, raw: object, page_in_view: str) -> None:
        try:
            message = Message.model_validate(raw or {})
        except ValidationError:
            self.notice = "The browser sent something that the app cannot read. Reload the page."
            return
        if message.session != self.session:  # meant for the server as it was before a restart
            return
        self.message = message
        for event in message.events:
            if event.seq <= self.acknowledged:
                continue
            self.acknowledged = event.seq
            if event.page in LESSONS or event.page == HOME:
                self._apply(event, page_in_view)
            if not isinstance(event, Edit):
                break  # the page must act on this one first; the browser sends the rest again

    def scene(self, page: str, then: Snapshot | None = None, boards: Iterable[str] | None = None) -> Scene:
        """A page as it is now or was then, with the named boards or all of them."""
        now = then or self.page(page).now
        return Scene(
            page=FIRST_BOARD if page == HOME else page,
            settings={
                **now.settings,
                **{name: v for name, v in self.preferences.items() if name == "images"},
            },
            boards={
                name: StoredPoints.of(now.boards[name]) for name in (now.boards if boards is None else boards)
            },
            records=dict(now.records),
        )

    def open(self, scene: Scene) -> None:
        """Show a scene. Undo brings back what it replaced."""
        self.page(scene.page).begin_step()
        self._load(scene)
        self.destination = scene.page

    def open_file(self, scenes: list[Scene]) -> None:
        """Show a lone scene; start a lecture. A visitor's own lecture is added to, never replaced."""
        first = scenes[0]
        if len(scenes) == 1 and not (first.title or first.question or first.asks):
            return self.open(first)
        own = self.lecture.scenes if self.lecture.revision else ()
        own = () if list(own) == scenes else own
        self.lecture.use([*own, *scenes])
        self.go_to_step(2 * len(own))

    def go_to_step(self, step: int) -> None:
        revealing = step % 2 == 1 and self.lecture.step == step - 1
        self.lecture.step = step
        scene = self.lecture.scenes[step // 2]
        if revealing:  # keep what the lecturer changed while the room was guessing
            self.page(scene.page).begin_step()
            self.destination = scene.page
        else:
            self.open(scene)
        if self.lecture.answered and scene.reveal:
            self.change(scene.page, scene.reveal)

    def change(self, page: str, setup: Setup) -> None:
        """Change what the setup names and leave the rest."""
        self.set(page, setup.settings)
        self.page(page).record(setup.records)
        for board, stored in setup.boards.items():
            self.page(page).put(board, stored.point_set())
            self.page(page).note_recipe(board, None)

    def _load(self, scene: Scene) -> None:
        state = self.page(scene.page)
        state.now = Snapshot()
        state.cache.clear()
        self.change(scene.page, scene)

    def _apply(self, event: Event, page_in_view: str) -> None:
        state = self.page(event.page)
        self.notice = ""
        match event:
            case Edit() if event.board in state.now.boards:
                state.begin_step(event.gesture)
                state.put(event.board, event.applied_to(state.now.boards[event.board]))
                state.drawn = state.now
            case SetValues():
                if event.values.keys() - PREFERENCES - {"view"}:
                    state.begin_step(event.gesture)
                self.set(event.page, event.values)
            case Press(type="press") if event.page == page_in_view:
                state.begin_step()
                self.pressed = event.name
            case Press(type="go") if event.name in LESSONS:
                self.destination = event.name
            case Press(type="dialog"):
                self.dialog = event.name
            case Command():
                self._run_command(event.type, event.page)
            case OpenLink() | Restore():
                try:
                    self.open(read_link(event.fragment)) if isinstance(event, OpenLink) else self._restore(
                        event
                    )
                except SceneError as error:
                    self.notice = f"{error} Your own work is unchanged."

    def _run_command(self, command: str, page: str) -> None:
        state, lecture = self.page(page), self.lecture
        match command:
            case "undo":
                state.undo()
            case "redo":
                state.redo()
            case "next" | "previous":
                step = lecture.step_beside(1 if command == "next" else -1, page)
                if step is not None:
                    self.go_to_step(step)
            case "reset" if lecture.step is not None:
                self.go_to_step(lecture.step // 2 * 2)
            case "reset":
                view = {name: value for name, value in state.now.settings.items() if name == "view"}
                state.begin_step()
                self._load(self.scene(page, boards=[]).model_copy(update={"settings": view, "records": {}}))
            case "leave-lecture":
                lecture.step = None

    def _restore(self, kept: Restore) -> None:
        for document in kept.pages:
            *replaced, current = read_scenes(document, "saved page")
            state = self.page(current.page)
            for drawing in replaced[:1]:
                self._load(drawing)
                state.drawn = state.now
                state.begin_step()
            self._load(current)
            state.drawn = state.drawn if replaced else state.now
            for name, points in state.now.boards.items():
                if current.settings.get(f"{name}.dataset") == OWN_TABLE:
                    self.table = points
        if kept.lecture:
            self.lecture.use(read_scenes(kept.lecture, "saved lecture"))
        self.lecture.step = kept.step if kept.step in self.lecture.steps else None
