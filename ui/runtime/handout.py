"""A scene's words for paper. static/shell/handout.js adds the picture."""

from markupsafe import Markup

from ui.runtime.html import bold, html, tag
from ui.runtime.scene_text import background, choices, paragraphs
from ui.runtime.shown import Shown
from ui.scenes.format import Scene

CREDIT = "The photos are from CIFAR-10 (Krizhevsky, 2009)."


def handout_entry(scene: Scene, position: str, shown: Shown) -> dict[str, Markup]:
    notes = paragraphs(scene.notes)
    if scene.goal:  # the picture shows its start, and the rest would give it away
        outcome = html(tag("p", bold("Hint: "), scene.hint) if scene.hint else None)
    else:
        answer = tag("p", bold("Answer: "), scene.answer) if scene.answer else None
        outcome = html(choices(scene, answered=True, reasons=True), answer, notes[1:])
    question = tag("p.question", scene.question) if scene.question else None
    return {
        "heading": html(tag("span.position", position), " ", scene.title),
        "caption": html(shown.sentence, " ", " ".join(shown.disclosures)),
        "words": html(background(scene), notes[:1], question, outcome),
        "credit": html(CREDIT if shown.values.get("images") == "cifar" else None),
    }
