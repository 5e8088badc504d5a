"""Building HTML. Plain strings are always escaped, so a visitor's text stays text."""

import json
import re
from collections.abc import Iterable
from string import Template

from markupsafe import Markup, escape

Content = str | int | Iterable["Content"] | None


def html(*content: Content) -> Markup:
    """Join text, markup and nested lists of both. None is left out."""
    return Markup(_joined(content))


def _joined(content: Iterable[Content]) -> str:
    """As a plain string: a frame has hundreds of parts, and each new Markup takes time."""
    parts: list[str] = []
    for part in content:
        if isinstance(part, Markup):
            parts.append(part)
        elif part is not None:
            parts.append(escape(part) if isinstance(part, str | int) else _joined(part))
    return "".join(parts)


def sentence(text: str, /, **parts: Content) -> Markup:
    """Text with *bold* words and a $name for each part. A visitor's own words always go in as parts."""
    template = re.sub(r"\*(.+?)\*", r"<b>\1</b>", str(escape(text)))
    return Markup(Template(template).substitute({name: html(part) for name, part in parts.items()}))


def tag(selector: str, /, *content: Content, **attributes: object) -> Markup:
    """tag("p.note", "Hi", aria_live="polite") is <p class="note" aria-live="polite">Hi</p>.

    The element defaults to div. Attributes that are None or False are left out.
    """
    name, *classes = selector.split(".")
    name = name or "div"
    written = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else value)}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    closing = "" if name in ("img", "input", "br") else f"{_joined(content)}</{name}>"
    return Markup(f"<{name}{written}>{closing}")


def event_button(selector: str, event: dict[str, object], *content: Content, **attributes: object) -> Markup:
    """A button that sends one of the events in messages.py."""
    return tag(f"button{selector}", *content, type="button", data_event=json.dumps(event), **attributes)


def setter(selector: str, values: dict[str, object], *content: Content, **attributes: object) -> Markup:
    """A button that changes settings: a tab, a thumbnail, a cell of a matrix."""
    return event_button(selector, {"type": "set", "values": values}, *content, **attributes)


def aria(state: bool) -> str:
    return "true" if state else "false"


def bold(*content: Content, color: str | None = None) -> Markup:
    return tag("b.colored" if color else "b", *content, style=color and f"--color:{color}")


def progress_bar(fraction: float | None, label: str) -> Markup:
    return tag(".progress", tag("span", label), tag("progress", value=fraction, aria_label=label))
