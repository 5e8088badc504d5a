"""The app in a process of its own, on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

ROOT = Path(__file__).parents[1]
STARTUP_SECONDS = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_port(port: int) -> None:
    deadline = time.monotonic() + STARTUP_SECONDS
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise TimeoutError(f"Nothing listens on port {port}.")


class Server:
    """Finds CIFAR-10 only if given its folder, and can download only from an address it is given."""

    def __init__(
        self,
        cifar_dir: Path | str | None = None,
        environment: Mapping[str, str] | None = None,
        command: Sequence[str] = (sys.executable, str(ROOT / "cli.py")),
        flags: Sequence[str] = (),
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._home = tempfile.TemporaryDirectory()
        self._log = Path(self._home.name, "server.log")
        self._log.touch()
        self._command = [*command, *flags, f"--server.port={self.port}", "--server.headless=true"]
        self._environment = {
            **os.environ,
            "HOME": self._home.name,
            "CLASSIFIER_LAB_CACHE": str(Path(self._home.name, "cache")),
            "CIFAR10_DIR": str(Path(cifar_dir).resolve()) if cifar_dir else "",
            "CIFAR10_URL": f"{self.url}/app/static/no-archive-here",
            **(environment or {}),
        }

    @property
    def log(self) -> str:
        return self._log.read_text("utf-8", errors="replace")

    def start(self) -> None:
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, env=self._environment, cwd=self._home.name, stdout=log, stderr=log
            )
        wait_for_port(self.port)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
