"""What the Lecture dialog's buttons and fields do. editor_html.py draws it, for both hosts."""

import json
import re
import zlib
from collections.abc import Callable

from ui.runtime.messages import Arrange, OpenFile, Reword
from ui.runtime.workspace import Workspace
from ui.scenes.format import MAX_FILE_BYTES, Scene, SceneError, read_scenes, reworded, write_scenes
from ui.scenes.lecture import built_in_scenes


def stamp_of(scene: Scene) -> str:
    """Sent with a row's number, so that a click on a list that another tab has outdated hits nothing."""
    return str(zlib.crc32(json.dumps([scene.page, scene.settings]).encode()))


class Editor:
    def __init__(self, workspace: Workspace, scene_in_view: Callable[[], Scene]) -> None:
        self._workspace, self._scene_in_view = workspace, scene_in_view
        self.is_open = False
        self.editing: tuple[int, Scene] | None = None  # a row, and its scene as it was when the form opened
        self._view_on_opening: Scene
        self._problems: dict[str, str] = {}  # by field; each stays until that field is mended
        self.download: dict[str, str] | None = None  # for the next frame

    @property
    def problem(self) -> str:
        return " ".join(self._problems.values())

    def open(self) -> None:
        self.is_open, self.editing, self._problems = True, None, {}
        self._view_on_opening = self._scene_in_view()

    @property
    def view(self) -> Scene:
        """What the buttons call "this view". Editing a scene puts that one on the page instead."""
        return self._view_on_opening if self.is_open else self._scene_in_view()

    def apply(self, event: Arrange | Reword | OpenFile) -> None:
        field = "".join(event.words) if isinstance(event, Reword) else ""
        self._problems = {
            name: problem for name, problem in self._problems.items() if name not in (field, "")
        }
        try:
            match event:
                case OpenFile():
                    self._open_file(event.content)
                case Arrange(row=None):
                    self._act_on_all(event.action)
                case Arrange(row=int(row)) if self._still_holds(row, event.stamp):
                    self._act_on(row, event.action)
                case Reword() if self._still_holds(event.row, event.stamp):
                    self._reword(event)
        except SceneError as error:
            self._problems[field] = str(error)
        if not self.is_open and self.problem:
            self._workspace.notice = self.problem

    def _still_holds(self, row: int, stamp: str) -> bool:
        rows = self._workspace.outline.rows
        return row < len(rows) and stamp_of(rows[row].scene) == stamp

    def _open_file(self, content: bytes | None) -> None:
        if content is None:
            raise SceneError(f"This file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
        self._workspace.open_file(read_scenes(content))
        self.is_open = False

    def _reword(self, event: Reword) -> None:
        outline, words = self._workspace.outline, event.model_dump()["words"]
        if "marked" in words:
            words["marked"] = re.findall(r"[0-9]{1,3}", str(words["marked"]))
        if "choices" in words:
            words["choices"] = [one for one in words["choices"] if one["text"].strip()]
        scene, removed = outline.rows[event.row]
        if not removed:
            self._workspace.lecture.replace(outline.position(event.row), reworded(scene, words))

    def _act_on_all(self, action: str) -> None:
        workspace, outline = self._workspace, self._workspace.outline
        match action:
            case "close":
                self.is_open = False
            case "list":
                self.editing = None
            case "add":
                self._edit(outline.insert(self.view))
            case "empty" | "built-in":
                outline.start_over(built_in_scenes() if action == "built-in" else ())
            case "forget-removed":
                outline.removed = {}
            case "save":
                self.download = {"file": "lecture.json", "text": write_scenes(workspace.lecture.scenes)}

    def _act_on(self, row: int, action: str) -> None:
        workspace, outline, lecture = self._workspace, self._workspace.outline, self._workspace.lecture
        (scene, removed), position = outline.rows[row], outline.position(row)
        if removed and action != "put-back":
            return
        match action:
            case "show":
                workspace.show_scene(position)
                self.is_open = False
            case "edit":
                self._edit(row)
            case "up" | "down":
                outline.move(row, -1 if action == "up" else 1)
            case "remove" | "put-back":
                outline.set_removed(row, action == "remove")
            case "start-here" | "reveal-here" if (view := self.view).page == scene.page:
                revealing = action == "reveal-here"
                lecture.replace(position, scene.revealing(view) if revealing else scene.starting_at(view))
                workspace.show_scene(position)
                if revealing and not scene.goal:
                    workspace.go_to_step(2 * position + 1)
                self.is_open = False

    def _edit(self, row: int) -> None:
        """The scene is shown behind its form, which then knows its controls."""
        workspace, position = self._workspace, self._workspace.outline.position(row)
        if workspace.lecture.current != position:
            workspace.show_scene(position)
        self.editing, self._problems = (row, workspace.lecture.scenes[position]), {}
