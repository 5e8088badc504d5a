"""The parts of a scene's text as HTML. All of it may be a visitor's, so none of it is read as markup."""

import re
from string import ascii_uppercase

from markupsafe import Markup, escape

from ui.runtime.html import Content, bold, event_button, html, tag
from ui.scenes.format import Scene

_SIGNS = {"_": "sub", "^": "sup"}
_TYPESET = re.compile(r"([_^√])\{([^{}]*)\}|([_^])([^\W_])")


def background(scene: Scene) -> Markup:
    """What a scene teaches before it asks."""
    return html(
        [_definition(line) for line in _lines(scene.definition)],
        [tag("p.scene-formula", _typeset(escape(line))) for line in _lines(scene.formula)],
        _code(scene) if scene.code.strip() else None,
    )


def unbroken(text: str) -> Markup:
    """With each “k = 5” on one line."""
    parts = re.split(r"(\b\w = \w{1,6})", text)
    return html([tag("span.unbroken", part) if at % 2 else part for at, part in enumerate(parts)])


def paragraphs(text: str) -> list[Markup]:
    return [tag("p", unbroken(paragraph)) for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]


def choices(scene: Scene, *, answered: bool, reasons: bool, picked: int | None = None) -> Content:
    rows = []
    for position, choice in enumerate(scene.choices):
        marks = [
            "The right answer." if choice.right and reasons else None,
            "Your choice." if position == picked else None,
        ]
        why = [bold(" ".join(filter(None, marks))), " ", choice.reason] if answered and reasons else None
        words = (
            tag("span.letter", ascii_uppercase[position]),
            tag("span", choice.text, why and tag("small", why)),
        )
        if answered:
            verdict = ".right" if choice.right else ".mistaken" if position == picked else ".wrong"
            rows.append(tag(f".choice{verdict}", words))
        else:
            rows.append(
                event_button(".choice", {"type": "pick", "scene": scene.key, "choice": position}, words)
            )
    return tag(".choices", rows, role="group", aria_label="Choices") if rows else None


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _definition(line: str) -> Markup:
    term, colon, meaning = line.partition(": ")
    return tag("p.definition", bold(term, colon) if colon else term, meaning)


def _typeset(escaped: str) -> Markup:
    """Braces are replaced from the inside out."""

    def element(found: re.Match[str]) -> str:
        sign, inside = found[1] or found[3], Markup(found[2] or found[4] or "")
        return tag(_SIGNS[sign], inside) if sign in _SIGNS else html(sign, tag("span.root", inside))

    text, replaced = str(escaped), 1
    while replaced:
        text, replaced = _TYPESET.subn(element, text)
    return Markup(text)


def _code(scene: Scene) -> Markup:
    lines = enumerate(scene.code.rstrip().splitlines(), start=1)
    return tag(
        "pre.scene-code", [tag("mark" if n in scene.marked else "span", line, "\n") for n, line in lines]
    )
