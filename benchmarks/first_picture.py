"""A lesson's first picture on a new server without CIFAR-10: python -m benchmarks.first_picture

The clock starts when the browser is sent to the lesson, as soon as the server listens. The home page needs
no images, so it shows how much of each time is Streamlit loading in a browser with an empty cache.
"""

import time

from playwright.sync_api import Browser

from benchmarks.timing import print_table
from harness.browser import Tab, chromium, path_of
from harness.server import Server
from ui.scenes.pages import HOME, LESSONS

IMAGE_LESSONS = ("the-problem", "cifar-predictions", "where-knn-fails", "class-templates", "beyond-pixels")
PICTURE = ".stage img, .stage canvas, .main-svg"
TARGET_SECONDS = 1.5


def row(browser: Browser, page: str) -> list[str]:
    tab = Tab(browser, "")
    with Server() as server:
        start = time.perf_counter()
        tab.page.goto(f"{server.url}/{path_of(page)}", wait_until="commit")
        tab.page.wait_for_function("picture => document.querySelector(picture)", arg=PICTURE)
        seconds = time.perf_counter() - start
        tab.page.context.close()
    if page == HOME:
        return ["home page", f"{seconds:.1f} s", ""]
    verdict = "met" if seconds <= TARGET_SECONDS else "MISSED"
    return [LESSONS[page].title, f"{seconds:.1f} s", f"{TARGET_SECONDS} s {verdict}"]


def main() -> None:
    with chromium() as browser:
        rows = (row(browser, page) for page in (HOME, *IMAGE_LESSONS))
        print_table(["first picture without CIFAR-10", "time", "target"], rows)


if __name__ == "__main__":
    main()
