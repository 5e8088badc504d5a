"""The row above the picture: a lesson's experiments, or the lecture's question, and the common buttons."""

from collections.abc import Mapping

from markupsafe import Markup

from ui.runtime.html import aria, bold, event_button, html, setter, tag
from ui.runtime.shown import Shown
from ui.runtime.workspace import Workspace
from ui.scenes.pages import LESSONS

RESET = "Put this lesson’s points and controls back as they were at first (R)"
CHANGED = "The scene was changed, so this may no longer hold. Reset sets it up again."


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

    state = workspace.page(shown.page)
    actions = tag(
        ".actions",
        event_button(".chrome", {"type": "undo"}, "Undo", title="Undo (Z)", disabled=not state.can_undo),
        event_button(".chrome", {"type": "redo"}, "Redo", title="Redo (Y)", disabled=not state.can_redo),
        None if workspace.lecture.scene else event_button(".chrome", {"type": "reset"}, "Reset", title=RESET),
        local("pin", "Pin", "Keep this picture beside the next ones (S)", ".chrome"),
        dialog("data", "Your data", "Use your own table, photo or image set"),
        dialog("share", "Share", "Get a link, a picture or the numbers"),
        dialog("lecture", "Lecture", "Prepared scenes, and your own"),
        local("present", "Present", "Presenter mode (P)", ".chrome"),
        local("present", "Exit", "Leave presenter mode (P)", ".presenting-only"),
        local("help", "?", "Keyboard shortcuts (?)"),
    )
    bar = tag(".bar.with-scene" if workspace.lecture.scene else ".bar", _tabs(titles, view), actions)
    dismiss = event_button("", {"type": "dismiss"}, "Dismiss")
    notice = (
        tag(".notice", tag("span", workspace.notice), dismiss, role="alert") if workspace.notice else None
    )
    return html(None if workspace.message.embedded else [bar, _scene_banner(workspace, shown)], notice)


def _scene_banner(workspace: Workspace, shown: Shown) -> Markup | None:
    lecture = workspace.lecture
    scene = lecture.scene
    if scene is None or lecture.step is None:
        return None
    words = bold(scene.answer or scene.title) if lecture.answered else scene.question or scene.title
    if lecture.answered and lecture.scene_changed:
        words = html(words, tag("small", CHANGED))
    asking = scene.asks and not lecture.answered
    onward = "Reveal" if asking else "Next"
    revealed = scene.reveal.settings if scene.reveal and lecture.answered else {}
    view = revealed.get("view", scene.settings.get("view"))
    in_view = scene.page == shown.page and view in (None, shown.values.get("view"))
    if not in_view:
        words = html(
            "The lecture waits in ", LESSONS[scene.page].title, ". Page Down goes on; R returns to it."
        )
    return tag(
        ".scene" + (".asking" * asking + ".answered" * lecture.answered if in_view else ""),
        tag("span.position", f"{lecture.step // 2 + 1}/{len(lecture.scenes)}"),
        tag("p", words, aria_live="polite"),
        event_button(".chrome", {"type": "previous"}, "Back", title="Page Up", disabled=lecture.step == 0),
        event_button(".chrome", {"type": "reset"}, "Reset", title="Set this scene up again (R)"),
        event_button(
            "", {"type": "next"}, onward, title="Page Down", disabled=lecture.step == lecture.steps[-1]
        ),
        event_button(".chrome", {"type": "leave-lecture"}, "Close", title="Leave the lecture"),
        data_step=lecture.step,
    )
