"""The app without a browser: real pages and real events, through Streamlit's AppTest."""

import html
import json
import re
import time
from itertools import count
from typing import Any, Self

from streamlit.testing.v1 import AppTest

from harness.server import ROOT
from ui.component import KEY
from ui.lessons import HOME, HOME_SCRIPT, LESSONS
from ui.stage import Stage
from ui.workspace import Workspace


def text_of(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


class Visitor:
    def __init__(self, page: str = HOME, view: str | None = None, size: tuple[int, int] = (200, 150)) -> None:
        self.app = AppTest.from_file(str(ROOT / HOME_SCRIPT), default_timeout=120)
        self._numbers = count(1)
        self._size = size
        self.open(page)
        if view:
            self.set(view=view)

    @property
    def workspace(self) -> Workspace:
        return self.app.session_state.workspace

    @property
    def stage(self) -> Stage:
        return self.app.session_state.last_stage

    @property
    def frame(self) -> dict[str, Any]:
        """What the browser would have been sent."""
        return json.loads(self.app.get("bidi_component")[0].proto.json)

    @property
    def takeaway(self) -> str:
        return text_of(self.frame["takeaway"])

    def open(self, page: str) -> Self:
        self.app.switch_page(HOME_SCRIPT if page == HOME else LESSONS[page].script)
        return self._run()

    def send(self, type: str, **details: object) -> Self:
        """One event from ui/messages.py."""
        event = {"type": type, "seq": next(self._numbers), "page": self.stage.page, **details}
        self.app.session_state[KEY] = {
            "message": {"session": self.workspace.session, "events": [event], "size": self._size}
        }
        self._run()
        return self.open(self.stage.page) if self.stage.page != event["page"] else self

    def set(self, values: dict[str, object] | None = None, **more: object) -> Self:
        return self.send("set", values={**(values or {}), **more})

    def press(self, button: str) -> Self:
        return self.send("press", name=button)

    def wait(self, seconds: float) -> Self:
        """Until background work and animations have ended, or for that long."""
        deadline = time.monotonic() + seconds
        while self.stage.poll_ms is not None and time.monotonic() < deadline:
            time.sleep(self.stage.poll_ms / 1000)
            self._run()
        return self

    def settle(self, seconds: float = 120) -> Self:
        assert self.wait(seconds).stage.poll_ms is None, "The page never came to rest."
        return self

    def _run(self) -> Self:
        self.app.run()
        assert not self.app.exception, self.app.exception
        assert "waiting fault" not in self.frame["figure"], text_of(self.frame["figure"])
        return self
