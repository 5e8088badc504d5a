"""Chromium without the record of the network that Playwright has it keep.

That record holds each download and each picture in the tab's own memory, as open developer tools do.
A visitor's browser keeps none. Playwright has no option for it, so a relay changes the one command.
"""

import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Browser, sync_playwright
from websockets import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.connection import Connection
from websockets.sync.server import serve

from harness.browser import QUIET_FLAGS, find_chromium

FLAGS = ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--remote-debugging-port=0", *QUIET_FLAGS]


@contextmanager
def unrecorded_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [find_chromium() or playwright.chromium.executable_path, f"--user-data-dir={profile}"]
        process = subprocess.Popen(
            [*command, *FLAGS, "about:blank"], stderr=subprocess.PIPE, encoding="utf-8"
        )
        try:
            address = next(line.split()[-1] for line in process.stderr or () if "ws://" in line)
            threading.Thread(target=process.communicate, daemon=True).start()  # a full pipe would stop it
            with serve(lambda driver: _relay(driver, address), "127.0.0.1", 0, max_size=None) as server:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                browser = playwright.chromium.connect_over_cdp(
                    f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
                )
                yield browser
                browser.close()
        finally:
            process.terminate()
            process.wait()


def _relay(driver: Connection, address: str) -> None:
    with connect(address, proxy=None, max_size=None, ping_interval=None) as browser:
        threading.Thread(target=_pass_on, args=(browser, driver), daemon=True).start()
        _pass_on(driver, browser)


def _pass_on(source: Connection, target: Connection) -> None:
    with suppress(ConnectionClosed):
        for message in source:
            target.send(str(message).replace('"Network.enable"', '"Network.disable"'))
