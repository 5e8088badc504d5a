"""What static/site/worker.js calls: one visitor's session, with JSON in and out."""

import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from sources import Photo
from sources.images.image_set import IMAGE_SIDE
from ui.hosts import experiments_of
from ui.hosts.site.dialogs import dialog_html
from ui.hosts.site.files import Buffer, Download, Files
from ui.hosts.site.images import SiteLibrary
from ui.hosts.site.prepared import SiteScheduler
from ui.runtime.session import Session
from ui.widgets.exports import exports_of

# While frames of a drag take longer than this, its regions get coarser. At rest they are exact again.
DRAG_FRAME_SECONDS = 0.03
LEAST_DETAIL = 0.33


class Site:
    def __init__(self, contents: str, start_download: Callable[[str], Download]) -> None:
        """`contents` lists the site's images and prepared results."""
        listed, files = json.loads(contents), Files(start_download)
        scheduler = SiteScheduler(files, listed["prepared"])
        self.session = Session(experiments_of, scheduler, SiteLibrary(scheduler, files, listed["images"]))
        self._photo: Photo | None = None  # chosen, and not yet classified
        self._detail = 1.0  # of a board's width and height

    def call(self, method: str, arguments: str, *buffers: Buffer) -> str | bytes:
        answer = getattr(self, method)(*json.loads(arguments), *(buffer.to_bytes() for buffer in buffers))
        return answer if isinstance(answer, bytes) else json.dumps(answer)

    def respond(self, message: dict[str, Any] | None, page: str) -> dict[str, Any]:
        start, self.session.workspace.dialog = time.monotonic(), None
        dragging = bool(message and message.get("dragging"))
        if message and dragging and message.get("size"):
            message["size"] = [max(1, round(side * self._detail)) for side in message["size"]]
        frame = self.session.respond(message, page)
        if not dragging:
            self._detail = 1
        elif time.monotonic() - start > DRAG_FRAME_SECONDS:
            self._detail = max(self._detail * 0.7, LEAST_DETAIL)
        return frame | {"dialog": self.session.workspace.dialog}

    def respond_again(self) -> dict[str, Any]:
        """In place of the last frame, which waited for a file that has come since."""
        return self.session.frame(self.session.shown.page) | {"dialog": self.session.workspace.dialog}

    def dialog(self, name: str, address: str) -> str | None:
        return dialog_html(name, self.session, address, self._photo or self.session.workspace.photo)

    def export(self, position: int) -> bytes:
        return exports_of(self.session)[position].make()

    def choose_photo(self, preview_width: int, square: bytes, preview: bytes) -> None:
        """Both as a canvas gives them: red, green, blue and opacity for each pixel."""
        self._photo = Photo(_pixels(square, IMAGE_SIDE), _pixels(preview, preview_width))

    def classify_photo(self) -> None:
        if photo := self._photo or self.session.workspace.photo:
            self.session.workspace.use_photo(photo, self.session.shown)

    def teach(self) -> None:
        self.session.workspace.go_to_teaching()


def _pixels(values: bytes, width: int) -> np.ndarray:
    return np.frombuffer(values, np.uint8).reshape(-1, width, 4)[..., :3].copy()
