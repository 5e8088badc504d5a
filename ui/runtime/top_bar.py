"""The row above the picture: a lesson's tabs, and the common buttons."""

from collections.abc import Mapping

from markupsafe import Markup

from ui.runtime.guide import banner, controls_switch
from ui.runtime.html import aria, event_button, html, setter, tag
from ui.runtime.shown import Shown
from ui.runtime.workspace import Workspace

RESET = "Put this lesson’s points and controls back as they were at first (R)"


def _tabs(titles: Mapping[str, str], view: str) -> Markup:
    if len(titles) == 1:
        return tag("h1.headline", titles[view])
    buttons = [
        setter("", {"view": key}, title, aria_pressed=aria(key == view)) for key, title in titles.items()
    ]
    return tag(".tabs", buttons, role="group", aria_label="Experiments")


def top_bar(workspace: Workspace, shown: Shown, titles: Mapping[str, str], view: str) -> Markup:
    def dialog(name: str, label: str, help: str) -> Markup:
        return event_button(".chrome", {"type": "dialog", "name": name}, label, title=help)

    def local(command: str, label: str, help: str, style: str = "") -> Markup:
        return tag(f"button{style}", label, type="button", data_command=command, title=help)

    can_undo, can_redo = workspace.can_undo(shown.page), workspace.page(shown.page).can_redo
    actions = tag(
        ".actions",
        event_button(".chrome", {"type": "undo"}, "Undo", title="Undo (Z)", disabled=not can_undo),
        event_button(".chrome", {"type": "redo"}, "Redo", title="Redo (Y)", disabled=not can_redo),
        None if workspace.lecture.scene else event_button(".chrome", {"type": "reset"}, "Reset", title=RESET),
        local("pin", "Pin", "Keep this picture beside the next ones (S)", ".chrome"),
        dialog("data", "Your data", "Use your own table, photo or image set"),
        dialog("share", "Share", "Get a link, a picture or the numbers"),
        dialog("lecture", "Lecture", "Prepared scenes, and your own"),
        local("present", "Present", "Presenter mode (P)", ".chrome"),
        tag(
            ".presenting-only",
            controls_switch(workspace),
            local("notes", "Notes", "The notes and the next scene, in a second window (L)"),
            local("present", "Exit", "Leave presenter mode (P)"),
        ),
        local("help", "?", "Keyboard shortcuts (?)"),
    )
    in_view = workspace.lecture.scene_in(shown.page, view) is not None
    bar = tag(".bar.with-scene" if in_view else ".bar", _tabs(titles, view), actions)
    dismiss = event_button("", {"type": "dismiss"}, "Dismiss")
    notice = (
        tag(".notice", tag("span", workspace.notice), dismiss, role="alert") if workspace.notice else None
    )
    return html(None if workspace.message.embedded else [bar, banner(workspace, shown, in_view)], notice)
