"""The app in Chromium, driven as a person would."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Locator, sync_playwright

from ui.scenes.pages import HOME, LESSONS

QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
]
FAKE_CAMERA = "--use-fake-device-for-media-stream"  # a page gets it only with the permission "camera"
Spot = tuple[float, float]  # shares of a board's width and height, from its top left


def find_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET_FLAGS, FAKE_CAMERA])


def path_of(page: str) -> str:
    return "" if page == HOME else LESSONS[page].path


class Tab:
    """One visitor. Each action returns once its result is on screen."""

    def __init__(
        self, browser: Browser, url: str, width: int = 1280, height: int = 720, **context: Any
    ) -> None:
        self.url = url
        self.problems: list[str] = []
        self._open_in(browser.new_context(viewport={"width": width, "height": height}, **context))

    def sibling(self) -> Self:
        """Another tab of the same browser."""
        other = copy(self)
        other._open_in(self.page.context)
        return other

    def _open_in(self, context: BrowserContext) -> None:
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack or error.message))
        self.page.on("request", lambda request: self._note_if_outside(request.url))

    def _note_if_outside(self, address: str) -> None:
        if address.startswith("http") and urlsplit(address).hostname != "127.0.0.1":
            self.problems.append(f"A request left the machine: {address}")

    def open(self, page: str = HOME, view: str | None = None) -> Self:
        self.page.goto(f"{self.url}/{path_of(page)}")
        self.settle()
        return self.choose("view", view) if view else self

    def go(self, page: str) -> Self:
        """By the site's navigation, without loading it again."""
        self.page.locator(f".navigation [data-page={page}]").click()
        return self.settle()

    def settle(self) -> Self:
        self.page.locator('.stage[data-busy="false"]').wait_for(state="attached")
        return self

    @property
    def board(self) -> Locator:
        return self.page.get_by_test_id("board").first

    @property
    def point_count(self) -> int:
        return int(self.board.get_attribute("data-points") or 0)

    @property
    def frame_count(self) -> int:
        return int(self.board.get_attribute("data-frame") or 0)

    @property
    def takeaway(self) -> str:
        return self.page.locator(".takeaway").inner_text()

    @property
    def picture(self) -> str:
        return self.board.evaluate("canvas => canvas.toDataURL()")

    def pixel(self, spot: Spot, board: int = 0) -> tuple[float, float]:
        box = self.page.get_by_test_id("board").nth(board).bounding_box()
        assert box
        return box["x"] + spot[0] * box["width"], box["y"] + spot[1] * box["height"]

    def click(self, spot: Spot, board: int = 0) -> Self:
        self.page.mouse.click(*self.pixel(spot, board))
        return self.settle()

    def drag(self, start: Spot, end: Spot, steps: int = 10) -> Self:
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=steps)
        self.page.mouse.up()
        return self.settle()

    def key(self, key: str) -> Self:
        self.page.keyboard.press(key)
        return self.settle()

    def press(self, label: str) -> Self:
        self.page.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    def close_dialog(self) -> Self:
        self.page.get_by_role("dialog").get_by_role("button", name="Close").click()
        self.page.get_by_role("dialog").wait_for(state="detached")
        return self.settle()

    def choose(self, name: str, value: str | float) -> Self:
        """Work the control for a setting: a tab, segment, list, slider, switch or number box."""
        self.page.evaluate(OPERATE, [name, value])
        return self.settle()


OPERATE = """([name, value]) => {
  const button = [...document.querySelectorAll(".stage [data-event]")]
    .find((button) => JSON.parse(button.dataset.event).values?.[name] === value);
  if (button) return button.click();
  const field = document.querySelector(`.stage :is(input, select)[data-name="${name}"]`);
  if (field.type === "checkbox") field.checked = value;
  else if (field.dataset.stops) field.value = JSON.parse(field.dataset.stops).indexOf(value);
  else field.value = field.options ? JSON.stringify(value) : value;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}"""
