"""The files that Share offers, on either host."""

import json

from markupsafe import Markup

from ui.runtime.html import tag
from ui.runtime.session import Session
from ui.runtime.shown import Export, Shown
from ui.scenes.format import write_scenes


def exports_of(session: Session) -> list[Export]:
    scene = session.scene()
    scene_file = Export("Scene file (JSON)", "scene.json", lambda: write_scenes([scene]).encode())
    return [*session.shown.exports, scene_file]


def drawing_buttons(shown: Shown) -> list[Markup]:
    """For the pictures that the browser draws by itself."""
    buttons = [tag("button", "Board (PNG)", data_command="export")] if shown.boards else []
    if slide := shown.slide and shown.slide():
        buttons.append(tag("button", str(slide["label"]), data_command="slide", data_slide=json.dumps(slide)))
    return buttons
