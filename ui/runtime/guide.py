"""The lecture's words around the picture: few for the hall, and all of them for a student."""

from markupsafe import Markup

from ui.runtime.html import Content, aria, bold, event_button, html, tag
from ui.runtime.scene_text import background, choices, paragraphs, unbroken
from ui.runtime.shown import Shown
from ui.runtime.workspace import Workspace
from ui.scenes.format import Scene
from ui.scenes.lecture import Lecture
from ui.scenes.pages import LESSONS

CHANGED = "This answer is for the scene as it was set up. Reset brings that back."
UNFAIR = "You changed something that this challenge needs as it was. Press Undo or Reset."


def banner(workspace: Workspace, shown: Shown, in_view: bool) -> Content:
    """Above the picture: the hall's one sentence, or the way back to a lecture that was left open."""
    lecture, scene = workspace.lecture, workspace.lecture.scene
    if scene is None or (in_view and not workspace.message.presenting):
        return None
    if not in_view:
        words = f"The lecture waits in {LESSONS[scene.page].title}. Page Down goes on; R returns to it."
        buttons = _command("reset", "Return", "R"), _command("leave-lecture", "Close", "Leave the lecture")
        return _scene(lecture, ".elsewhere", _position(lecture), tag("p", words), buttons)
    # The experiment's own sentence stays true when the lecturer tries what the room suggests.
    written = scene.answer if lecture.answered else scene.question
    outdated = lecture.scene_changed and not lecture.asking
    words = shown.sentence if outdated or not (written or lecture.asking) else unbroken(written)
    jump = event_button(
        ".position", {"type": "dialog", "name": "lecture"}, lecture.position, title="All scenes"
    )
    heading = tag(".heading", jump, tag("span", scene.title), _back_and_onward(workspace))
    return _scene(lecture, ".hall" + ".outdated" * outdated, heading, tag("p", words, aria_live="polite"))


def guide(workspace: Workspace, scene: Scene, shown: Shown) -> Markup:
    """Beside the picture."""
    lecture = workspace.lecture
    if workspace.message.presenting:
        return html(background(scene), choices(scene, answered=lecture.answered, reasons=False))
    notes = paragraphs(scene.notes)
    picked = workspace.progress.picks.get(scene.key)
    is_done = workspace.progress.has_done(scene)
    concealing = lecture.asking or (scene.goal and not (lecture.solution_shown or lecture.solved or is_done))
    body = [
        background(scene),
        tag(".scene-notes", notes[:1]),
        tag("p.question", unbroken(scene.question)) if scene.question else None,
        _challenge(lecture, scene, is_done, shown.is_fair(scene.goal)) if scene.goal else None,
        _answer(lecture, scene, picked) if lecture.answered else None,
        choices(scene, answered=lecture.answered, reasons=True, picked=picked),
        None if concealing else tag(".scene-notes", notes[1:]),
        _ending(workspace) if lecture.step == lecture.steps[-1] else None,
    ]
    done = tag("span.done", "Done") if is_done else None
    close = _command("leave-lecture", "Close", "Leave the lecture")
    reset = _command("reset", "Reset", "Set this scene up again (R)")
    return _scene(
        lecture,
        ".study",
        tag(".heading", _position(lecture), tag("h2", scene.title), done, close),
        tag(".reading", body, data_name=scene.key, tabindex=0, aria_live="polite"),
        tag(
            ".onward",
            reset,
            controls_switch(workspace) if scene.keeps_few_controls else None,
            _back_and_onward(workspace),
        ),
    )


def controls_switch(workspace: Workspace) -> Markup:
    help = "Show all of this tab’s controls, or only the main ones (C)"
    return _command("controls", "Controls", help, aria_pressed=aria(workspace.all_controls))


def lecturers_notes(lecture: Lecture) -> Markup:
    """For the second window."""
    scene, coming = lecture.scene, lecture.scene_after()
    if scene is None:
        return tag("main", tag("p", "No scene is open. Page Down starts the lecture."))
    now = [
        tag("h1", _position(lecture), " ", scene.title),
        tag("p.question", scene.question),
        tag("p.answer", bold("Not yet revealed: " * lecture.asking), scene.answer) if scene.answer else None,
        choices(scene, answered=True, reasons=True),
        paragraphs(scene.notes),
    ]
    after = [tag("h2", "Next: ", coming.title), tag("p", coming.question)] if coming else tag("h2", "The end")
    return html(tag("main", now), tag("aside", after))


def _scene(lecture: Lecture, style: str, *content: Content) -> Markup:
    state = "" if style == ".elsewhere" else ".asking" * lecture.asking + ".answered" * lecture.answered
    return tag(f".scene{style}{state}", content, data_step=lecture.step)


def _command(name: str, label: str, help: str, style: str = "", **attributes: object) -> Markup:
    return event_button(style, {"type": name}, label, title=help, **attributes)


def _position(lecture: Lecture) -> Markup:
    return tag("span.position", lecture.position)


def _back_and_onward(workspace: Workspace) -> Content:
    lecture, hall = workspace.lecture, workspace.message.presenting
    back, onward = (lecture.step_beside(way, "", challenges=not hall) is None for way in (-1, 1))
    label = "Reveal" if lecture.asking else "Next"
    if hall:
        return [
            _command("previous", "‹", "Page Up", aria_label="Back", disabled=back),
            _command("next", "›", "Page Down", aria_label=label, disabled=onward),
        ]
    waits = lecture.scene and (
        (lecture.scene.goal and not lecture.solved) or (lecture.asking and lecture.scene.choices)
    )
    return [
        _command("previous", "Back", "Page Up", ".back", disabled=back),
        _command("next", label, "Page Down", "" if waits else ".action.primary", disabled=onward),
    ]


def _answer(lecture: Lecture, scene: Scene, picked: int | None) -> Content:
    right = {position: choice.right for position, choice in enumerate(scene.choices)}
    verdict = {True: "Right. ", False: "Not quite. ", None: ""}[None if picked is None else right.get(picked)]
    changed = tag("small", CHANGED) if lecture.scene_changed else None
    return (
        tag("p.answer", bold(verdict), scene.answer, changed) if verdict or scene.answer or changed else None
    )


def _challenge(lecture: Lecture, scene: Scene, is_done: bool, is_fair: bool) -> Content:
    if lecture.solved or lecture.solution_shown:
        return tag("p.answer", bold("Solved. " if lecture.solved else "One solution. "), scene.answer)
    solution = (
        _command("solution", "Show a solution", "It does not count as solved") if scene.reveal else None
    )
    state = tag("p.muted", "Not solved yet. It is checked as you play.")
    if is_done:
        state = tag("p.earlier", bold("You solved this earlier. "), scene.answer)
    return [
        state if is_fair else tag("p.answer.unfair", UNFAIR),
        tag("details.hint", tag("summary", "Hint"), tag("p", scene.hint), solution),
    ]


def _ending(workspace: Workspace) -> Content:
    summary = workspace.progress.summary(workspace.lecture.playing)
    if workspace.lecture.guest or not summary:
        return None
    listing = event_button("", {"type": "dialog", "name": "lecture"}, "See all scenes")
    return tag(".ending", tag("p", bold("The end. "), summary, "."), listing)
