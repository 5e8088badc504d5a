"""All that belongs to one visitor: their pages, their lecture and their own data."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sources import ImageSet, Photo
from ui.runtime.image_library import OWN
from ui.runtime.jobs import Job
from ui.runtime.messages import Collect, Message
from ui.runtime.page_state import PageState, Snapshot
from ui.runtime.progress import Progress
from ui.runtime.shown import Shown
from ui.runtime.teaching import TEACHING_PAGE, TEACHING_VIEW, Teaching
from ui.scenes.format import Scene, Setup, StoredPoints, Value
from ui.scenes.lecture import Lecture
from ui.scenes.names import unknown_names
from ui.scenes.outline import Outline
from ui.scenes.pages import FIRST_BOARD, HOME
from ui.scenes.point_set import PointSet

# Data sets that stand for tables. The second is for one that a link brought when the first was taken.
OWN_TABLE, SHARED_TABLE = TABLES = "table", "shared-table"
OWN_PHOTO = -1  # the value of the setting "image" that stands for it

# These follow the visitor from page to page, and undo leaves them alone.
PREFERENCES = frozenset({"tool", "pen", "images"})


class Workspace:
    def __init__(self) -> None:
        self.session = secrets.token_hex(8)
        self.message = Message()
        self.acknowledged = 0
        self.pages: dict[str, PageState] = defaultdict(PageState)
        self.preferences: dict[str, Value] = {}
        self.records: dict[str, dict[str, Any]] = {"session": {}, "browser": {}}
        self.lecture = Lecture()
        self.outline = Outline(self.lecture)
        self.all_controls = False  # where a scene or presenter mode would keep only a few
        self._before_step: Snapshot | None = None  # on the page of the lecture's scene
        self.tables: dict[str, PointSet] = {}
        self.photo: Photo | None = None
        self.own_source: ImageSet | str | None = None  # an uploaded set, or the name of a collection
        self.teaching = Teaching()
        self.jobs: list[Job] = []  # holding them keeps them alive
        self.pause_ms = 0  # what the last frame of an animation had to wait for other visitors
        self.notice = ""
        # For the next frame to act on.
        self.pressed: str | None = None
        self.just_set: frozenset[str] = frozenset()
        self.unchecked: set[str] = set()  # settings from a scene, which no control has accepted yet
        self.destination: str | None = None
        self.dialog: str | None = None

    def page(self, page: str) -> PageState:
        return self.pages[FIRST_BOARD if page == HOME else page]

    def set(self, page: str, values: Mapping[str, Value]) -> None:
        self.preferences |= {name: value for name, value in values.items() if name in PREFERENCES}
        self.page(page).set({name: value for name, value in values.items() if name not in PREFERENCES})

    # Scenes.

    def scene(self, page: str, boards: Iterable[str], pads: Iterable[str] = ()) -> Scene:
        now = self.page(page).now
        return Scene(
            page=FIRST_BOARD if page == HOME else page,
            settings={
                **now.settings,
                **{name: v for name, v in self.preferences.items() if name == "images"},
            },
            boards={name: StoredPoints.of(now.boards[name]) for name in boards},
            records={name: fields for name, fields in now.records.items() if fields},
            pads={name: now.pads[name] for name in pads if name in now.pads},
        )

    def open(self, scene: Scene) -> None:
        """Show a scene from a link. One of the lecture's own opens at its place there."""
        lecture = self.lecture
        lecture.leave()
        if scene.has_words and not self.message.embedded:
            known = (at for at, own in enumerate(lecture.scenes) if scene in (own, own.without_notes()))
            at = next(known, None)
            lecture.guest = scene if at is None else None
            self.go_to_step(2 * (at or 0))
        else:
            self._set_up(scene)
        self.notice = unknown_names([scene])

    def open_file(self, scenes: list[Scene]) -> None:
        """Show a lone scene; start a lecture. A visitor's own lecture is added to, never replaced."""
        first = scenes[0]
        if len(scenes) == 1 and not first.has_words:
            return self.open(first)
        own = self.lecture.scenes if self.lecture.is_own and list(self.lecture.scenes) != scenes else ()
        self.lecture.use([*own, *scenes])
        self.lecture.leave()
        self.go_to_step(2 * len(own))
        added = "The file was added after your own scenes. To replace them, choose Start from empty first."
        self.notice = f"{added if own else ''} {unknown_names(scenes)}".strip()

    def go_to_step(self, step: int) -> None:
        lecture = self.lecture
        revealing = step % 2 == 1 and lecture.step == step - 1
        scene = lecture.playing[step // 2]
        if step != lecture.step:  # or it is a reset, which can be undone
            state = self.page(scene.page)
            self._before_step = state.now if revealing or not self._may_cost_a_drawing(state) else None
        lecture.step = step
        if revealing:  # keep what the lecturer changed while the room was guessing
            self._begin_step(scene.page)
        else:
            lecture.scene_changed = lecture.solved = lecture.solution_shown = self.all_controls = False
            self._set_up(scene)
        if lecture.answered and scene.reveal:
            self._change(scene.page, scene.reveal)
        if not lecture.guest:
            self.progress = self.progress.at(scene)

    def _may_cost_a_drawing(self, state: PageState) -> bool:
        """One key starts the lecture or leaves a scene in the hall, so Undo must still reach a drawing."""
        is_one_key = self.lecture.step is None or self.message.presenting
        return is_one_key and bool(state.now.drawings or state.earlier_drawings())

    def show_scene(self, position: int) -> None:
        self.lecture.leave()
        self.go_to_step(2 * position)

    # Studying.

    @property
    def progress(self) -> Progress:
        return Progress.among(self.records["browser"])

    @progress.setter
    def progress(self, progress: Progress) -> None:
        if not self.message.presenting:  # the room's answers are not the lecturer's own
            self.records["browser"] |= progress.by_name()

    def pick(self, choice: int) -> None:
        scene, step = self.lecture.scene, self.lecture.step
        if scene and step is not None and self.lecture.asking and 0 <= choice < len(scene.choices):
            self.progress = self.progress.with_pick(scene, choice)
            if self.lecture.scene_changed:  # the reasons speak of the scene as it was set up
                self.go_to_step(step)
            self.go_to_step(step + 1)

    def show_solution(self) -> None:
        scene, step = self.lecture.scene, self.lecture.step
        if scene and step is not None and scene.goal and scene.reveal:
            self.go_to_step(step)
            self._change(scene.page, scene.reveal)
            self.lecture.solution_shown = True

    def check_challenge(self, shown: Shown) -> None:
        lecture, scene = self.lecture, self.lecture.scene
        if scene and lecture.scene_changed and not lecture.solution_shown:
            lecture.solved = shown.meets(scene.goal)
            if lecture.solved and not self.message.dragging:  # passing through the answer is not finding it
                self.progress = self.progress.with_solved(scene)

    # Changing a page.

    def can_undo(self, page: str) -> bool:
        """In a lecture, Undo stays within the step, whose words would not fit an earlier one."""
        scene = self.lecture.scene
        return self.page(page).has_changed_after(self._before_step if scene and scene.page == page else None)

    def reset(self, page: str) -> None:
        state = self.page(page)
        state.begin_step()
        state.start_over(Snapshot({name: v for name, v in state.now.settings.items() if name == "view"}))

    def _set_up(self, scene: Scene) -> None:
        """Undo brings back what it replaces."""
        self._begin_step(scene.page).start_over(Snapshot())
        if self.preferences.get("images") == OWN:  # a scene that was made on them says so itself
            del self.preferences["images"]
        self._change(scene.page, scene)

    def _change(self, page: str, setup: Setup) -> None:
        """Change what the setup names and leave the rest."""
        state = self.page(page)
        self.set(page, setup.settings)
        self.unchecked = set(setup.settings) - PREFERENCES
        state.record(setup.records)
        state.paint(setup.pads)
        for board, stored in setup.boards.items():
            points, setting = stored.point_set(), f"{board}.dataset"
            if setup.settings.get(setting) in TABLES:
                own = self.tables.get(OWN_TABLE, points).same_as(points)
                state.unset(setting)
                self.set_table(OWN_TABLE if own else SHARED_TABLE, points)
                state.set({setting: OWN_TABLE if own else SHARED_TABLE})
            state.put(board, points)
            state.note_recipe(board, None)

    def _begin_step(self, page: str) -> PageState:
        self.destination = page
        self.page(page).begin_step()
        return self.page(page)

    # Own data. Each is shown on the page in view if that has a use for it.

    def set_table(self, name: str, points: PointSet) -> None:
        """Every board that showed the table before it follows."""
        if name in self.tables and self.tables[name].same_as(points):
            return
        self.tables[name] = points
        for state in self.pages.values():
            for board in [b for b in state.now.boards if state.now.settings.get(f"{b}.dataset") == name]:
                state.begin_step()
                state.put(board, points)

    def use_table(self, points: PointSet, shown: Shown) -> None:
        page, board = (shown.page, str(shown.board_name)) if shown.dataset_setting else (FIRST_BOARD, "main")
        self.set_table(OWN_TABLE, points)
        state = self._begin_step(page)
        state.set({f"{board}.dataset": OWN_TABLE})
        state.put(board, self.tables[OWN_TABLE])
        state.note_recipe(board, None)
        self.lecture.leave()

    def use_photo(self, photo: Photo, shown: Shown) -> None:
        self.photo = photo
        self.lecture.leave()
        if "image" in shown.values and shown.values.get("view") != "points":  # two numbers say little of it
            self._begin_step(shown.page).set({"image": OWN_PHOTO})
        else:
            self._begin_step("cifar-predictions").set({"image": OWN_PHOTO, "view": "predict"})

    @property
    def own_images(self) -> ImageSet | None:
        """A collection counts as it is now, so the lessons follow what is added and removed."""
        source = self.own_source
        return self.teaching.collection(source).image_set if isinstance(source, str) else source

    @own_images.setter
    def own_images(self, images: ImageSet | None) -> None:
        self.own_source = images

    @property
    def taught_source(self) -> str | None:
        return self.own_source if isinstance(self.own_source, str) else None

    def use_images(self, images: ImageSet | str, shown: Shown) -> None:
        self.own_source, self.preferences["images"] = images, OWN
        self.lecture.leave()
        self.destination = shown.page if "images" in shown.values else "class-templates"

    # Teach it yourself.

    def go_to_teaching(self) -> None:
        self._begin_step(TEACHING_PAGE).set({"view": TEACHING_VIEW})
        self.lecture.leave()

    def collect(self, event: Collect) -> None:
        if event.action != "use":
            try:
                self.teaching.apply(event)
            except ValueError as error:
                self.notice = str(error)
        elif self.teaching.collection(event.source).image_set:
            self.use_images(event.source, Shown(event.page))
            self._begin_step("class-templates").set({"view": "templates"})
