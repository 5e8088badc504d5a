"""An exported site on the plainest of hosts: loopback, a sub-path, no compression and no special headers."""

import threading
from fnmatch import fnmatchcase
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

SUB_PATH = "/courses/vision lab"


class StaticHost:
    """Files whose names match `missing` are answered with 404, and those that match `cut` end halfway."""

    def __init__(self, site: Path) -> None:
        self.missing = self.cut = ""
        self.sent: list[Path] = []
        self.not_found: list[str] = []
        host, prefix = self, SUB_PATH.replace(" ", "%20")

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *arguments: Any) -> None:
                super().__init__(*arguments, directory=str(site))

            def translate_path(self, path: str) -> str:
                path = urlsplit(path).path
                if not path.startswith(prefix) or fnmatchcase(path, host.missing):
                    path = f"{prefix}/nothing"
                return super().translate_path(path.removeprefix(prefix))

            def copyfile(self, source: Any, outputfile: Any) -> None:
                host.sent.append(Path(source.name))
                content = source.read()
                outputfile.write(
                    content[: len(content) // 2] if fnmatchcase(self.path, host.cut) else content
                )

            def log_request(self, code: int | str = "", size: int | str = "") -> None:
                if code == 404:
                    host.not_found.append(self.path)

            def log_message(self, *arguments: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # type: ignore[method-assign]  # a tab closed early
        self.url = f"http://127.0.0.1:{self._server.server_port}{prefix}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()
        self._server.server_close()
