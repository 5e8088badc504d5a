"""The lessons without a host: real pages and real events, sent straight to a session."""

import html
import json
import re
import time
from itertools import count
from typing import Any, Self

from ui.hosts import experiments_of
from ui.runtime.image_library import ImageLibrary
from ui.runtime.jobs import Scheduler
from ui.runtime.session import Session
from ui.runtime.shown import Shown
from ui.scenes.pages import HOME

SCHEDULER = Scheduler()  # shared, as on a server
LIBRARY = ImageLibrary(SCHEDULER)


def text_of(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


class Visitor:
    def __init__(self, page: str = HOME, view: str | None = None, size: tuple[int, int] = (200, 150)) -> None:
        self.session = Session(experiments_of, SCHEDULER, LIBRARY)
        self.workspace = self.session.workspace
        self.size = size
        self.presenting = False
        self._numbers = count(1)
        self.open(page)
        if view:
            self.set(view=view)

    @property
    def shown(self) -> Shown:
        return self.session.shown

    @property
    def takeaway(self) -> str:
        return text_of(self.frame["takeaway"])

    def open(self, page: str) -> Self:
        return self._exchange(page)

    def send(self, type: str, *, dragging: bool = False, **details: Any) -> Self:
        """One event from ui/runtime/messages.py. Points may be named by their `rows` on the board."""
        if type == "add":
            details.setdefault("ids", [2**40 + next(self._numbers) for _ in details["at"]])
        elif "rows" in details:
            details["ids"] = self.shown.boards[0].points.ids[details.pop("rows")].tolist()
        event = {"type": type, "seq": next(self._numbers), "page": self.shown.page, **details}
        return self._exchange(self.shown.page, events=[event], dragging=dragging)

    def set(self, values: dict[str, object] | None = None, **more: object) -> Self:
        return self.send("set", values={**(values or {}), **more})

    def press(self, button: str) -> Self:
        return self.send("press", name=button)

    def wait(self, seconds: float) -> Self:
        """Until background work and animations have ended, or for that long."""
        deadline = time.monotonic() + seconds
        while self.shown.poll_ms is not None and time.monotonic() < deadline:
            self._exchange(self.shown.page)
        return self

    def settle(self, seconds: float = 120) -> Self:
        assert self.wait(seconds).shown.poll_ms is None, "The page never came to rest."
        return self

    def _exchange(self, page: str, **fields: object) -> Self:
        message = {
            "session": self.workspace.session,
            "size": self.size,
            "presenting": self.presenting,
            **fields,
        }
        self.frame = json.loads(json.dumps(self.session.respond(message, page), allow_nan=False))
        assert "waiting fault" not in self.frame["figure"], text_of(self.frame["figure"])
        return self
