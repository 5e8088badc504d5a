"""One visitor's session: a message in, a frame out. A host carries both."""

import logging
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from ui.runtime.events import apply_events
from ui.runtime.guide import guide, lecturers_notes
from ui.runtime.html import bold, html, tag
from ui.runtime.image_library import GENERATED, ImageLibrary
from ui.runtime.jobs import Scheduler
from ui.runtime.kept_work import KeptWork
from ui.runtime.messages import Message
from ui.runtime.shown import Shown
from ui.runtime.stage import Experiment, NotReady, Stage
from ui.runtime.top_bar import top_bar
from ui.runtime.view import Experiments, View
from ui.runtime.workspace import Workspace
from ui.scenes.format import Scene
from ui.scenes.pages import HOME

Frame = dict[str, Any]


class Session:
    def __init__(
        self, experiments_of: Callable[[str], Experiments], scheduler: Scheduler, library: ImageLibrary
    ) -> None:
        self.workspace = Workspace()
        self._kept = KeptWork(self.workspace)
        self.shown = Shown(HOME)  # in the last frame
        self._experiments_of, self._scheduler, self._library = experiments_of, scheduler, library

    def respond(self, message: object, page: str) -> Frame:
        """`page` is in view. The frame may be of another, if the message led there."""
        return self.frame(self.receive(message, page))

    def receive(self, message: object, page: str) -> str:
        """The first half of respond(), for a host that must change pages itself. Returns the page to show."""
        try:
            checked = Message.model_validate(message or {})
        except ValidationError:
            self.workspace.notice = "The browser sent something that the app cannot read. Reload the page."
        else:
            if checked.session == self.workspace.session:  # or it was meant for the server before a restart
                self.workspace.message = checked
                apply_events(self.workspace, self._kept, checked, page)
        destination, self.workspace.destination = self.workspace.destination, None
        return destination or page

    def frame(self, page: str) -> Frame:
        workspace, experiments = self.workspace, self._experiments_of(page)
        self.shown = shown = Shown(page)
        stage = Stage(workspace, shown, self._scheduler, self._library)
        view = next(iter(experiments))
        if len(experiments) > 1:
            view = stage.option("view", list(experiments), view)
        scene = workspace.lecture.scene if workspace.lecture.is_in_view(page, view) else None
        kept = self._controls_kept(experiments[view], scene)
        shown.brief = kept is not None
        with self._scheduler.turn():
            self._run(experiments[view].experiment, stage)
            workspace.pause_ms = 0 if shown.poll_ms is None else self._scheduler.pause_ms(workspace.session)
        message, chart = workspace.message, shown.chart or {}
        if kept is not None:
            shown.panel = [shown.controls.get(name) for name in kept]
            shown.wide |= not message.presenting
        editable_as = shown.board_name if shown.editable else None
        small_print = shown.disclosures + ([] if message.presenting and shown.brief else shown.notes)
        notes = tag("p.notes", " ".join(small_print)) if small_print else None
        try_this = "" if scene or shown.brief else experiments[view].try_this
        return {
            "session": workspace.session,
            "answers": message.number,
            "acknowledged": workspace.acknowledged,
            "page": page,
            "poll": None if shown.poll_ms is None else max(shown.poll_ms, workspace.pause_ms),
            "values": shown.values,
            "layout": {
                "wide": shown.wide,
                "brief": shown.brief,
                "guide": ("hall" if message.presenting else "study") if scene else "none",
                "chart": chart.get("place"),
                "share": chart.get("share"),
            },
            "top": top_bar(workspace, shown, {key: tab.title for key, tab in experiments.items()}, view),
            "figure": shown.figure,
            "panel": html(shown.panel),
            "takeaway": html(tag("p", shown.sentence), notes),
            "try": html(bold("Try this: "), try_this) if try_this else "",
            "guide": guide(workspace, scene) if scene else "",
            "notes": lecturers_notes(workspace.lecture) if message.presenting else "",
            "boards": [board.payload() for board in shown.boards],
            "points": {**shown.boards[0].points_payload(), "board": editable_as} if shown.boards else None,
            "chart": shown.chart,
            "explanation": shown.explanation,
            "dragging": message.dragging,
            "keep": {} if message.dragging else self._kept.changes(),
        }

    def scene(self) -> Scene:
        """What is on screen. Defaults are written out, so that it opens the same if they ever change."""
        shown = self.shown
        scene = self.workspace.scene(shown.page, [shown.board_name] if shown.board_name else [], shown.pads)
        values = {name: value for name, value in shown.values.items() if name not in ("tool", "pen")}
        if values.get("images") == GENERATED:  # stored only if it was chosen, not for lack of CIFAR-10
            del values["images"]
        return scene.model_copy(update={"settings": scene.settings | values})

    def scene_to_share(self) -> Scene:
        """What is on screen with its question. The answer goes along unless the scene was changed."""
        lecture, scene = self.workspace.lecture, self.workspace.lecture.scene
        if scene is None or not lecture.is_in_view(self.shown.page, str(self.shown.values.get("view"))):
            return self.scene()
        if not lecture.scene_changed:
            return scene
        words = ("title", "definition", "formula", "code", "marked", "question")
        return self.scene().model_copy(update={name: getattr(scene, name) for name in words})

    def _controls_kept(self, view: View, scene: Scene | None) -> tuple[str, ...] | None:
        """None stands for all of them."""
        message = self.workspace.message
        if message.embedded:
            return view.main_controls
        if self.workspace.all_controls:
            return None
        if scene and scene.controls is not None:
            return scene.controls
        return view.main_controls if message.presenting else None

    def _run(self, experiment: Experiment, stage: Stage) -> None:
        try:
            experiment(stage)
            self._check_settings_from_scene()
            self.workspace.check_challenge(self.shown)
        except NotReady:
            stage.explain("")  # an open expander would close if it went missing meanwhile
        except Exception as error:  # never a traceback in front of a class
            logging.getLogger(__name__).exception("An experiment failed on %s", self.shown.page)
            cause = str(error) if isinstance(error, ValueError) else "This experiment ran into a fault."
            self.shown.boards, self.shown.chart, self.shown.poll_ms = [], None, None
            stage.figure(tag(".waiting.fault", cause, role="alert"))
            stage.takeaway("Press Z to undo the last change, or R to reset this page.")

    def _check_settings_from_scene(self) -> None:
        """A value that its control does not know would otherwise silently become the default."""
        workspace, values = self.workspace, self.shown.values
        stored = workspace.page(self.shown.page).now.settings
        names, workspace.unchecked = workspace.unchecked, set()
        for name in sorted(names & values.keys() & stored.keys()):
            clamped = all(type(value) in (int, float) for value in (stored[name], values[name]))
            if stored[name] != values[name] and not clamped and not isinstance(values[name], list):
                workspace.notice += f" “{name}” cannot be “{stored[name]}”, so it is “{values[name]}”."
