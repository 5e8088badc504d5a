"""A card for each class: its name, the button that teaches it, and its examples."""

import json

from markupsafe import Markup

from sources.images.collection import (
    FEWEST_CLASSES,
    MOST_CLASSES,
    MOST_LETTERS,
    MOST_PICTURES,
    MOST_RECORDINGS,
    Recording,
    Taught,
    as_images,
)
from ui.lessons.cifar_predictions.teach.live_picture import Live
from ui.runtime.html import Content, event_button, html, tag
from ui.runtime.stage import Stage
from ui.runtime.teaching import SKETCH
from ui.widgets.markup import counted, marker, picture

LARGE_THUMBNAILS = 5  # fit a card in one row


def collecting(source: str, action: str, **details: object) -> dict[str, object]:
    return {"type": "collect", "source": source, "action": action, **details}


def class_list(stage: Stage, source: str, live: Live) -> Markup:
    collection = stage.teaching.collection(source)
    classes = collection.classes
    examples = stage.cached(
        "examples", collection, lambda: [_examples(source, *numbered) for numbered in enumerate(classes)]
    )
    cards = [
        tag(
            ".teach-class",
            _name(source, label, taught, removable=len(classes) > FEWEST_CLASSES),
            _add_button(source, label, taught, live),
            examples[label],
        )
        for label, taught in enumerate(classes)
    ]
    buttons = [
        event_button("", collecting(source, action), words, title=help, disabled=not possible)
        for action, words, help, possible in (
            ("add-class", "Add a class", f"There can be {MOST_CLASSES}", len(classes) < MOST_CLASSES),
            ("remove-all", "Remove all", "Empty every class", len(collection.labels) > 0),
            ("put-back", "Put back", "Bring back what was just removed", stage.teaching.can_put_back(source)),
        )
    ]
    return tag(".teach-classes", cards, tag(".teach-buttons", buttons))


def _name(source: str, label: int, taught: Taught, removable: bool) -> Markup:
    field = tag(
        "input",
        type="text",
        value=taught.name,
        maxlength=MOST_LETTERS,
        autocomplete="off",
        autocapitalize="off",
        aria_label=f"Name of class {label + 1}",
        title="Type a name for this class",
        data_name=f"{source} class {label}",
        data_sends=json.dumps(collecting(source, "rename", label=label)),
    )
    event, words = collecting(source, "remove-class", label=label), f"Remove the class {taught.name}"
    remove = event_button("", event, "×", title=words, aria_label=words, disabled=not removable)
    return tag("header", marker(label), field, remove)


def _add_button(source: str, label: int, taught: Taught, live: Live) -> Markup:
    limit = f"{MOST_RECORDINGS} sketches" if source == SKETCH else f"{MOST_PICTURES} frames"
    if source != SKETCH and len(taught.recordings) == MOST_RECORDINGS:
        limit = f"{MOST_RECORDINGS} recordings"
    if not taught.room:
        return tag("button.teach-add", f"Full: {limit}", type="button", disabled=True)
    looks = {"disabled": not live.can_be_added, "title": f"A class holds up to {limit}"}
    if source == SKETCH:
        return event_button(
            ".teach-add", {"type": "press", "name": f"add-{label}"}, "Add the sketch", **looks
        )
    event = json.dumps(collecting(source, "record", label=label))
    return tag(
        "button.teach-add",
        "Hold to record",
        type="button",
        data_records=event,
        data_room=taught.room,
        **looks,
    )


def _examples(source: str, label: int, taught: Taught) -> Markup:
    def thumbnail(number: int, recording: Recording) -> Content:
        frames, is_test = recording.frames, recording in taught.held_out
        (middle,) = as_images(frames[len(frames) // 2])
        what = (
            f"sketch {number}"
            if source == SKETCH
            else f"recording {number} ({counted(len(frames), 'frame')})"
        )
        words = f"Remove {what} of {taught.name}"
        shown = html(
            picture(middle, "", 4), tag("span.teach-cross", "×"), tag("small", "test") if is_test else None
        )
        event = collecting(source, "remove", label=label, text=recording.key)
        return event_button("", event, shown, title=words, aria_label=words)

    thumbnails = [thumbnail(*numbered) for numbered in enumerate(taught.recordings, start=1)]
    many = len(thumbnails) > LARGE_THUMBNAILS
    return tag(".teach-examples", thumbnails or tag("span.muted", "No examples yet"), data_many=many)
