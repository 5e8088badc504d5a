"""The site's dialogs, as HTML. static/site/dialogs.js shows them and answers their buttons."""

from sources.images.image_set import MAX_PHOTO_BYTES, Photo
from ui.runtime.html import Content, tag
from ui.runtime.kept_work import FORGETTING
from ui.runtime.session import Session
from ui.runtime.teaching import INVITATION
from ui.scenes.format import MAX_FILE_BYTES
from ui.scenes.pages import LESSONS
from ui.widgets.exports import drawing_buttons, exports_of
from ui.widgets.image_choice import photo_preview
from ui.widgets.sharing import sharing_html


def dialog_html(name: str, session: Session, address: str, photo: Photo | None) -> str | None:
    match name:
        case "data":
            return _dialog("Your data", _photo(photo), _teaching(), _other_data())
        case "photo":
            return _dialog("Your photo", _photo(photo))
        case "share":
            return _dialog("Share", sharing_html(session, address), _files(session))
        case "lecture":
            return _dialog("Lecture", _lecture(session))
    return None


def _dialog(title: str, *content: Content) -> str:
    return tag("div", tag("header", tag("h2", title), _button("", "close", "Close")), content)


def _button(style: str, action: str, *content: Content, **attributes: object) -> Content:
    return tag(f"button{style}", content, type="button", data_action=action, **attributes)


def _file_button(label: str, kind: str, megabytes: int, limit: int, **attributes: object) -> Content:
    refusal = f"This file is over the limit of {megabytes} MB."
    field = tag(
        "input.unseen", type="file", data_kind=kind, data_limit=limit, data_too_large=refusal, **attributes
    )
    return tag("label.file-button", label, field)


def _photo(photo: Photo | None) -> Content:
    megabytes = MAX_PHOTO_BYTES >> 20
    choose = _file_button("Choose a photo", "photo", megabytes, MAX_PHOTO_BYTES, accept="image/*")
    limits = tag("span.muted", f"JPEG, PNG, WebP or GIF, up to {megabytes} MB. It stays in this browser.")
    chosen = [photo_preview(photo), _button(".primary", "classify", "Classify this photo")] if photo else None
    return tag(".buttons", choose, limits), tag(".outcome", chosen)


def _teaching() -> Content:
    return tag(".buttons", _button("", "teach", "Teach it yourself"), tag("span.muted", INVITATION))


def _other_data() -> Content:
    forget = tag("button", "Forget it all", type="button", data_command="forget")
    return [
        tag(
            "p.muted",
            "Tables and image sets are opened in the Classifier Lab app. "
            "A table then reaches this site in a link, a scene file or a lecture.",
        ),
        tag("details", tag("summary", "Forget my work"), tag("div", tag("p", FORGETTING), forget)),
    ]


def _files(session: Session) -> Content:
    files = [
        _button("", "export", export.label, data_position=position, data_file=export.file_name)
        for position, export in enumerate(exports_of(session))
    ]
    buttons = tag(".buttons", drawing_buttons(session.shown), files)
    if not session.shown.python:
        return buttons
    copy = tag("button", "Copy", type="button", data_command="copy")
    program = tag("pre", tag("code", session.shown.python()), tabindex=0), copy
    return buttons, tag("details.python", tag("summary", "The same in Python"), tag("div", program))


def _lecture(session: Session) -> Content:
    lecture = session.workspace.lecture
    scenes = [
        _button(
            "",
            "show-scene",
            f"{position + 1}. {scene.title or scene.question or LESSONS[scene.page].title}",
            tag("span.muted", LESSONS[scene.page].title),
            data_position=position,
            aria_current="step" if scene is lecture.scene else None,
        )
        for position, scene in enumerate(lecture.scenes)
    ]
    opening = _file_button("Open a scene or a lecture", "scenes", MAX_FILE_BYTES // 10**6, MAX_FILE_BYTES)
    back = _button("", "site-lecture", "Back to this site’s lecture") if lecture.is_own else None
    return [
        tag("p.muted", "Page Down and Page Up move through the scenes. P starts presenter mode."),
        tag(".scene-list", scenes),
        tag(".buttons", opening, back),
        tag(".outcome"),
    ]
