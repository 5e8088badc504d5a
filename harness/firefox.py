"""Firefox, driven over WebDriver BiDi, which it speaks without a driver program."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from websockets.sync.client import ClientConnection, connect

from harness.browser import Spot
from harness.server import free_port, wait_for_port

PATIENCE_SECONDS = 90
PAGE_DOWN = "\ue00f"
QUIET_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def find_firefox() -> str | None:
    return shutil.which("firefox") or shutil.which("firefox-esr")


@contextmanager
def firefox(host_url: str) -> Iterator["FirefoxTab"]:
    """Any request for another address goes to the host under test, as a proxy, and is refused there."""
    host, port = urlsplit(host_url), free_port()
    preferences: dict[str, object] = dict(QUIET_PREFERENCES)
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": host.hostname, f"network.proxy.{scheme}_port": host.port}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
        Path(profile, "user.js").write_text("\n".join(lines), "utf-8")
        flags = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
        process = subprocess.Popen(
            [str(find_firefox()), *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            wait_for_port(port)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
            process.wait()


class FirefoxTab:
    """As harness.browser.Tab, each action returns once its result is on screen."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, count()
        self.version = self._send("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self.command("browsingContext.setViewport", viewport={"width": 1280, "height": 720})

    def command(self, method: str, **parameters: object) -> Any:
        return self._send(method, context=self._context, **parameters)

    def _send(self, method: str, **parameters: object) -> Any:
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv(PATIENCE_SECONDS))
        if answer["type"] != "success":
            raise RuntimeError(f"{method}: {answer}")
        return answer["result"]

    def evaluate(self, expression: str) -> Any:
        expression = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        target = {"context": self._context}
        answer = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def text(self, selector: str) -> str:
        return str(self.evaluate(f"document.querySelector({selector!r}).innerText"))

    def open(self, url: str) -> Self:
        self.command("browsingContext.navigate", url=url, wait="complete")
        return self.settle()

    def settle(self) -> Self:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.evaluate("document.querySelector('.stage')?.dataset.busy === 'false'"):
            if time.monotonic() > deadline:
                raise TimeoutError(self.text("body"))
            time.sleep(0.05)
        return self

    def key(self, key: str) -> Self:
        return self._act("key", [{"type": type, "value": key} for type in ("keyDown", "keyUp")])

    def drag(self, *spots: Spot) -> Self:
        box = self.evaluate("document.querySelector('[data-testid=board]').getBoundingClientRect()")
        first, *others = (
            {"type": "pointerMove", "x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
            for x, y in spots
        )
        down, up = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))
        return self._act("pointer", [first, down, *(move | {"duration": 300} for move in others), up])

    def _act(self, device: str, actions: list[dict[str, Any]]) -> Self:
        self.command("input.performActions", actions=[{"type": device, "id": device, "actions": actions}])
        return self.settle()
