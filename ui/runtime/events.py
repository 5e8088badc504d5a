"""What each event from the browser does to a workspace."""

import time

from ui.runtime.editor import Editor
from ui.runtime.kept_work import KeptWork
from ui.runtime.messages import (
    Arrange,
    Collect,
    Command,
    Edit,
    Event,
    Message,
    Move,
    OpenFile,
    OpenLink,
    Pick,
    Press,
    Restore,
    Reword,
    SetValues,
    Stroke,
    Unreadable,
)
from ui.runtime.workspace import Workspace
from ui.scenes.format import SceneError, read_link
from ui.scenes.pages import HOME, LESSONS


def apply_events(
    workspace: Workspace, kept: KeptWork, editor: Editor, message: Message, page_in_view: str
) -> None:
    for event in message.events:
        if event.seq <= workspace.acknowledged:
            continue
        workspace.acknowledged = event.seq
        if isinstance(event, Unreadable):  # acknowledged, or the browser would send it for ever
            workspace.notice = "The app could not read what the browser just sent, and left it out."
        elif isinstance(event, Restore):
            kept.restore(event.items)
        elif event.page in LESSONS or event.page == HOME:
            workspace.notice = ""
            _apply(workspace, editor, event, page_in_view)
        if not isinstance(event, Edit | Stroke):
            break  # the page must act on this one first; the browser sends the rest again


def _apply(workspace: Workspace, editor: Editor, event: Event, page_in_view: str) -> None:
    state = workspace.page(event.page)
    match event:
        case Edit() if event.board in state.now.boards:
            points = event.applied_to(state.now.boards[event.board])
            if points is not state.now.boards[event.board]:
                _begin_change(workspace, event)
                state.put(event.board, points)
                state.drawn_at = time.time()
        case Stroke():
            _begin_change(workspace, event)
            state.paint({event.name: event.paint})
        case SetValues():
            if event.values.keys() - {"view", "tool", "pen"}:
                _begin_change(workspace, event)  # Undo passes over a step that changed no setting of the page
            workspace.set(event.page, event.values)
            workspace.just_set = frozenset(event.values)
        case Press(type="press") if event.page == page_in_view:
            _begin_change(workspace, event)
            workspace.pressed = event.name
        case Press(type="go") if event.name in LESSONS:
            workspace.destination = event.name
        case Press(type="dialog", name="lecture"):
            editor.open()
        case Arrange() | Reword() | OpenFile():
            editor.apply(event)
        case Press(type="dialog"):
            workspace.dialog = event.name
        case Collect():
            workspace.collect(event)
        case Command():
            _run_command(workspace, event.type, event.page)
        case Move():
            _move(workspace, event.type, event.page)
        case Pick() if (scene := workspace.lecture.scene) and scene.key == event.scene:
            workspace.pick(event.choice)
        case OpenLink():
            try:
                workspace.open(read_link(event.fragment))
            except SceneError as error:
                workspace.notice = f"{error} Your own work is unchanged."


def _begin_change(workspace: Workspace, event: Event) -> None:
    workspace.page(event.page).begin_step(event.gesture)
    if (scene := workspace.lecture.scene) and scene.page == event.page:
        workspace.lecture.scene_changed = True


def _run_command(workspace: Workspace, command: str, page: str) -> None:
    lecture = workspace.lecture
    match command:
        case "undo" if workspace.can_undo(page):
            workspace.page(page).undo()
            lecture.scene_changed = True
        case "redo" if workspace.page(page).can_redo:
            workspace.page(page).redo()
            lecture.scene_changed = True
        case "reset" if lecture.step is not None:
            workspace.go_to_step(lecture.step // 2 * 2)
        case "reset":
            workspace.reset(page)
        case "controls":
            workspace.all_controls = not workspace.all_controls


def _move(workspace: Workspace, move: str, page: str) -> None:
    lecture, step = workspace.lecture, None
    if move in ("start", "resume", "leave-lecture"):
        lecture.leave()
    if move == "solution":
        workspace.show_solution()
    elif move == "resume" and workspace.progress.last in (keys := [scene.key for scene in lecture.scenes]):
        step = 2 * keys.index(workspace.progress.last)
    elif move != "leave-lecture":
        direction = -1 if move == "previous" else 1
        step = lecture.step_beside(direction, page, challenges=not workspace.message.presenting)
        if step and direction < 0 and not workspace.message.presenting:
            step -= step % 2 and not workspace.progress.has_done(lecture.playing[step // 2])  # ask it first
    if step is not None:
        workspace.go_to_step(step)
