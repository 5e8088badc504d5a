"""The Lecture dialog: the list of scenes, and the form for one scene's words."""

import json
from string import ascii_uppercase

from markupsafe import Markup

from ui.runtime.editor import Editor, stamp_of
from ui.runtime.html import Content, bold, event_button, html, tag
from ui.runtime.shown import Shown
from ui.runtime.workspace import Workspace
from ui.scenes.format import (
    MAX_CHOICES,
    MAX_CODE,
    MAX_FILE_BYTES,
    MAX_NAME,
    MAX_NOTES,
    MAX_PROSE,
    READOUT,
    Choice,
    Scene,
)
from ui.scenes.lecture import position_of
from ui.scenes.pages import LESSONS

ANY_CONTROLS = "Tick up to two. Until you do, the hall sees this tab’s main ones."


def editor_html(editor: Editor, workspace: Workspace, shown: Shown) -> Markup:
    if editor.editing:
        title, body = "Edit the scene", _form(*editor.editing, shown, editor.view)
        way_out = [_button("list", "All scenes"), _button("close", "Done", ".action.primary")]
    else:
        title, body = "Lecture", tag(".halves", _list(workspace), _whole_lecture(workspace), data_name="list")
        way_out = [_button("close", "Close")]
    problem = tag(".problem", tag("p.refusal", editor.problem, role="alert") if editor.problem else None)
    return html(tag("header", tag("h2", title), problem, way_out), body)


def _button(
    action: str, label: Content, style: str = "", on: dict[str, object] | None = None, **attributes: object
) -> Markup:
    return event_button(style, {"type": "arrange", "action": action, **(on or {})}, label, **attributes)


def _list(workspace: Workspace) -> Markup:
    outline, lecture, progress = workspace.outline, workspace.lecture, workspace.progress
    lines, position = [], 0
    for row, (scene, removed) in enumerate(outline.rows):
        on: dict[str, object] = {"row": row, "stamp": stamp_of(scene)}
        name = scene.title or scene.question or LESSONS[scene.page].title
        if removed:
            lines.append(
                tag("li.removed", _button("put-back", "Put back", on=on), tag("span", "Removed: ", name))
            )
            continue
        number = position_of(position, lecture.scenes).partition("/")[0]
        words = (
            tag("span", f"{number}. {name}"),
            tag("span.done", "Done") if progress.has_done(scene) else None,
        )
        current = "step" if position == lecture.current else None
        tools = [
            _button("edit", "Edit", on=on),
            _button("up", "Up", on=on, disabled=position == 0),
            _button("down", "Down", on=on, disabled=position == len(lecture.scenes) - 1),
            _button("remove", "Remove", on=on),
        ]
        lines.append(tag("li", _button("show", words, ".name", on, aria_current=current), tools))
        position += 1
    empty = "There are no scenes yet. Close this, set any page up as you want it, and add that view."
    return tag("ol.scene-list", None if lecture.scenes else tag("li.muted", empty), lines)


def _whole_lecture(workspace: Workspace) -> Markup:
    lecture, summary = workspace.lecture, workspace.progress.summary(workspace.lecture.scenes)
    file = tag("input.unseen", type="file", data_limit=MAX_FILE_BYTES)
    opening = "A lecture takes the place of the built-in one, or is added to the end of your own"
    if lecture.is_own:
        state = "This is your own lecture. It stays in this browser."
    else:
        state = "Edit, move or remove any scene, and this list becomes your own copy."
    return tag(
        ".whole",
        tag("p", bold("Your progress: "), summary, ".") if summary else None,
        tag("button", "Print a handout", type="button", data_command="handout", disabled=not lecture.scenes),
        tag("h3", "Write your own"),
        tag("p.muted", state),
        _button("add", "Add this view as a scene", ".action.primary"),
        _button("empty", "Start from empty", disabled=not lecture.scenes),
        _button("built-in", "Start from a copy of the built-in lecture", disabled=not lecture.is_own),
        _button("forget-removed", "Forget the removed scenes") if workspace.outline.removed else None,
        tag("h3", "Files"),
        _button("save", "Save this lecture", disabled=not lecture.scenes),
        tag("label.file-button", "Open a scene or a lecture", file, title=opening),
    )


def _form(row: int, scene: Scene, shown: Shown, view: Scene) -> Markup:
    def field(name: str, label: str, most: int, hint: str = "", lines: int = 0) -> Markup:
        text, attributes = getattr(scene, name), {"name": name, "maxlength": most, "placeholder": hint}
        if lines:
            return tag("label", label, tag("textarea", "\n", text, rows=lines, **attributes))
        text = " ".join(map(str, text)) if name == "marked" else text
        return tag("label", label, tag("input", type="text", value=text, **attributes))

    on: dict[str, object] = {"row": row, "stamp": stamp_of(scene)}
    name, prose, elsewhere = MAX_NAME, MAX_PROSE, view.page != scene.page
    asking = [
        field("title", "Title", name),
        field("question", "Question for the room", prose, "Or one sentence, if the scene asks nothing", 2),
        _choices(scene),
        field("answer", "Answer", prose, lines=2),
        _controls(scene, shown),
        tag("p.muted", "“This view” is the page as you had set it up before you opened Lecture."),
        tag(
            ".pair",
            _button("start-here", "Make this view the scene’s start", on=on, disabled=elsewhere),
            _button("reveal-here", "Make this view the scene’s reveal", on=on, disabled=elsewhere),
        ),
    ]
    teaching = [
        field("definition", "Definition", prose, "Term: its meaning. One on each line.", 2),
        field("formula", "Formula", prose, "d_2(a, b) = √{Σ_p (a_p − b_p)^2}", 1),
        field("notes", "Notes", MAX_NOTES, "Students read the first paragraph before they answer.", 8),
        tag(
            "details",
            tag("summary", "Code"),
            field("code", "A few lines", MAX_CODE, lines=5),
            field("marked", "Lines to mark", name, "2 3"),
            open=bool(scene.code),
        ),
        tag(
            "details",
            tag("summary", "Challenge"),
            _goals(scene, shown),
            field("hint", "Hint", prose, lines=2),
            open=bool(scene.goal),
        )
        if shown.goals or scene.goal
        else None,
    ]
    sends = json.dumps({"type": "reword", **on})
    return tag("form.halves", tag("", asking), tag("", teaching), data_name=f"row {row}", data_rewords=sends)


def _choices(scene: Scene) -> Markup:
    rows = []
    given = scene.choices or (Choice(text="", right=True),)
    blanks = [Choice(text="")] * (MAX_CHOICES - len(given))
    for letter, choice in zip(ascii_uppercase, [*given, *blanks], strict=False):
        right = tag(
            "input", type="radio", name="right", checked=choice.right, aria_label=f"{letter} is right"
        )
        texts = (
            tag("input", type="text", value=text, maxlength=most, placeholder=label, aria_label=label)
            for text, label, most in (
                (choice.text, f"Choice {letter}", MAX_NAME),
                (choice.reason, f"Reason for {letter}", MAX_PROSE),
            )
        )
        rows.append(tag(".choice-row", right, texts))
    return tag("fieldset", tag("legend", "Choices. Mark the right one."), rows, name="choices")


def _controls(scene: Scene, shown: Shown) -> Markup:
    kept = scene.controls or ()
    labels = {name: shown.labels.get(name, name) for name in [*shown.controls, *kept]}
    boxes = [
        tag("label", tag("input", type="checkbox", value=name, checked=name in kept, data_name=name), label)
        for name, label in (labels | ({READOUT: "Its numbers"} if READOUT in labels else {})).items()
    ]
    return tag(
        "fieldset.ticks",
        tag("legend", "Controls in view, up to two", title=ANY_CONTROLS),
        boxes,
        name="controls",
    )


def _goals(scene: Scene, shown: Shown) -> Markup:
    options = [
        tag("option", goal.replace("-", " ") or "none", value=goal, selected=goal == scene.goal)
        for goal in dict.fromkeys(["", *shown.goals, scene.goal])
    ]
    return tag("label", "What the experiment checks", tag("select", options, name="goal"))
