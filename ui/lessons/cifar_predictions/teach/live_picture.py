"""The picture to classify: a sketch on the pad, or what the camera sees."""

from base64 import b64decode
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from sources.images.collection import as_images
from sources.images.sketches import PEN_RADIUS, sketch
from ui.runtime.html import Content, aria, event_button, setter, tag
from ui.runtime.records import Record
from ui.runtime.stage import Stage
from ui.runtime.teaching import CAMERA, SKETCH
from ui.widgets.markup import picture
from ui.widgets.pad import WHITE, read_pad

SIDE = 25  # in em
WHY_NO_PICTURE = {
    "off": "The camera is off. Only 32 × 32 pixels of its picture are used.",
    "starting": "Waiting for the camera. Allow it if the browser asks.",
    "refused": "The camera was refused. Allow it in the browser’s settings for this page, or sketch instead.",
    "missing": "The browser finds no camera. Connect one, or sketch instead.",
    "insecure": "Browsers allow the camera only over HTTPS or on localhost. Sketch instead.",
    "failed": "The camera gives no picture. Another program may be using it.",
}


@dataclass(frozen=True, eq=False)
class Live:
    markup: Content
    pixels: np.ndarray | None
    can_be_added: bool
    advice: str  # while there is nothing to classify, or nothing to compare it with


class Cleared(Record):
    name = "cleared"
    lasts = "scene"
    once: bool = False  # until then, an empty pad shows a generated sketch


def choose_source(stage: Stage) -> tuple[str, Markup]:
    """The choice, and its buttons. They go above the picture, where a phone shows them too."""
    chosen = stage.option("source", [SKETCH, CAMERA], SKETCH)
    buttons = [
        setter(
            "", {"source": source}, label, title=help, aria_pressed=aria(source == chosen), data_camera=wish
        )
        for source, label, help, wish in (
            (SKETCH, "Sketch", "Draw the examples", None),
            (CAMERA, "Camera", "Show the examples to the camera", "start"),
        )
    ]
    return chosen, tag(".segments", buttons, role="group", aria_label="Where the examples come from")


def sketch_pad(stage: Stage) -> Live:
    pad, labels = read_pad(stage, SKETCH), range(len(stage.teaching.collection(SKETCH).classes))
    adding = next((label for label in labels if stage.pressed(f"add-{label}")), None)
    added = adding is not None and pad.painted.any() and _add(stage, adding, pad.pixels)
    if added or stage.pressed("clear"):
        stage.wipe(SKETCH)
        stage.remember(Cleared(once=True))
    drawn = bool(stage.paint(SKETCH))
    opening = not drawn and not stage.recall(Cleared).once
    pad = read_pad(
        stage, SKETCH, stage.cached("opening", None, lambda: sketch("triangle", 9)) if opening else WHITE
    )
    clear: dict[str, object] = {"type": "press", "name": "clear"}
    markup = [
        pad.canvas("A pad to sketch on", SIDE, radius=PEN_RADIUS),
        tag(
            ".teach-buttons",
            tag(
                "span.muted", "Draw here, in place of this one." if opening else "Draw large, in the middle."
            ),
            event_button("", clear, "Clear", title="Wipe the pad", disabled=not (drawn or opening)),
        ),
    ]
    advice = (
        "Add this sketch to its class." if drawn else "Draw on the pad, then add the sketch to its class."
    )
    return Live(markup, pad.pixels if drawn or opening else None, drawn, advice)


def _add(stage: Stage, label: int, pixels: np.ndarray) -> bool:
    try:
        stage.teaching.record(SKETCH, label, [pixels.tobytes()])
    except ValueError as error:
        stage.announce(str(error))
        return False
    return True


def camera(stage: Stage) -> Live:
    video = tag("video.camera", autoplay=True, playsinline=True, aria_label="What the camera sees")
    if not stage.live_picture:
        reason = WHY_NO_PICTURE.get(stage.camera, WHY_NO_PICTURE["starting"])
        start = tag("button.action.primary", "Start the camera", type="button", data_camera="start")
        can_start = stage.camera not in ("starting", "insecure")
        cover = tag(".teach-cover", tag("p", reason, role="status"), start if can_start else None)
        return Live(
            tag(".teach-camera", video, cover), None, False, "Teach it with the camera, or by sketching."
        )
    (pixels,) = as_images(b64decode(stage.live_picture))
    stop = tag("button", "Stop", type="button", data_camera="stop", title="Switch the camera off")
    markup = [
        tag(".teach-camera", video, picture(pixels, "The same at 32 by 32 pixels", SIDE)),
        tag(".teach-buttons", tag("span.muted", "k-NN sees only the small picture."), stop),
    ]
    return Live(markup, pixels, True, "Show the camera an example, and hold the button of its class.")
