"""One visitor's session: a message in, a frame out. A host carries both."""

import logging
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from ui.runtime.editor import Editor
from ui.runtime.editor_html import editor_html
from ui.runtime.events import apply_events
from ui.runtime.frame_content import controls_kept, frame_content
from ui.runtime.guide import lecturers_notes
from ui.runtime.handout import handout_entry
from ui.runtime.html import tag
from ui.runtime.image_library import GENERATED, ImageLibrary
from ui.runtime.jobs import Scheduler
from ui.runtime.kept_work import KeptWork
from ui.runtime.messages import Message
from ui.runtime.shown import Shown
from ui.runtime.stage import Experiment, NotReady, Stage
from ui.runtime.view import Experiments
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
        self._editor = Editor(self.workspace, self.scene)
        self._printer: Session | None = None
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
            # Or it was meant for the server before a restart, or a later one has overtaken it.
            if checked.session == self.workspace.session and checked.number >= self.workspace.message.number:
                self.workspace.message = checked
                apply_events(self.workspace, self._kept, self._editor, checked, page)
        destination, self.workspace.destination = self.workspace.destination, None
        return destination or page

    def frame(self, page: str) -> Frame:
        workspace, message, editor = self.workspace, self.workspace.message, self._editor
        printing = message.printing is not None and message.printing < len(workspace.lecture.scenes)
        content = self._handout_page(message.printing or 0) if printing else self.show(page)
        download, editor.download = editor.download, None
        return content | {
            "session": workspace.session,
            "answers": message.number,
            "acknowledged": workspace.acknowledged,
            "page": page,
            "notes": lecturers_notes(workspace.lecture) if message.presenting else "",
            "editor": editor_html(editor, workspace, self.shown) if editor.is_open else "",
            "download": download,
            "dragging": message.dragging,
            "keep": {} if message.dragging else self._kept.changes(),
        }

    def show(self, page: str) -> Frame:
        """Runs the experiment in view, for its part of a frame."""
        workspace, experiments = self.workspace, self._experiments_of(page)
        self.shown, self._printer = Shown(page), None
        stage = Stage(workspace, self.shown, self._scheduler, self._library)
        view = next(iter(experiments))
        if len(experiments) > 1:
            view = stage.option("view", list(experiments), view)
        self.shown.kept = controls_kept(workspace, page, view, experiments[view])
        with self._scheduler.turn():
            self._run(experiments[view].experiment, stage)
            polls = self.shown.poll_ms is not None
            workspace.pause_ms = self._scheduler.pause_ms(workspace.session) if polls else 0
        return frame_content(workspace, self.shown, experiments, view)

    def understudy(self) -> "Session":
        """A session that can present this lecture unseen, so that the visitor's work stays as it is."""
        other = Session(self._experiments_of, self._scheduler, self._library)
        own, theirs = self.workspace, other.workspace
        theirs.message = own.message.model_copy(update={"presenting": True, "printing": None})
        theirs.lecture.scenes, theirs.photo, theirs.own_images = own.lecture.scenes, own.photo, own.own_images
        theirs.preferences = dict(own.preferences)
        return other

    def _handout_page(self, position: int) -> Frame:
        """A scene at its last step."""
        own = self.workspace
        scene = own.lecture.scenes[position]
        if not self._printer or self._printer.workspace.lecture.current != position:
            self._printer = self.understudy()
            self._printer.workspace.go_to_step(2 * position + scene.asks)
        printer, theirs = self._printer, self._printer.workspace
        theirs.message = theirs.message.model_copy(update={"size": own.message.size})
        content = printer.show(scene.page)
        entry = handout_entry(scene, theirs.lecture.position, printer.shown)
        place = {"position": position, "count": len(own.lecture.scenes), "page": scene.page}
        return content | {"handout": entry | place}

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
        lecture = self.workspace.lecture
        scene = lecture.scene_in(self.shown.page, str(self.shown.values.get("view")))
        if scene is None:
            return self.scene()
        if scene.goal or not lecture.scene_changed:  # a challenge is shared as it starts
            return scene
        words = ("title", "definition", "formula", "code", "marked", "question")
        return self.scene().model_copy(update={name: getattr(scene, name) for name in words})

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
