"""The site's dialogs, as HTML. static/site/dialogs.js shows them and answers their buttons."""

from sources.images.image_set import MAX_PHOTO_BYTES, Photo
from ui.runtime.html import Content, tag
from ui.runtime.kept_work import FORGETTING
from ui.runtime.session import Session
from ui.runtime.teaching import INVITATION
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
    return None


def _dialog(title: str, *content: Content) -> str:
    return tag("div", tag("header", tag("h2", title), _button("", "close", "Close")), content)


def _button(style: str, action: str, *content: Content, **attributes: object) -> Content:
    return tag(f"button{style}", content, type="button", data_action=action, **attributes)


def _photo(photo: Photo | None) -> Content:
    megabytes = MAX_PHOTO_BYTES >> 20
    refusal = f"This file is over the limit of {megabytes} MB."
    field = tag(
        "input.unseen", type="file", accept="image/*", data_limit=MAX_PHOTO_BYTES, data_too_large=refusal
    )
    choose = tag("label.file-button", "Choose a photo", field)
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
