"""Fetching the site's own files while the page stays usable."""

from collections.abc import Callable, Generator, Sequence
from typing import Protocol


class Buffer(Protocol):
    """JavaScript's bytes."""

    def to_bytes(self) -> bytes: ...


class Download(Protocol):
    """As static/site/downloads.js makes them."""

    fraction: float
    ended: bool
    failure: str

    def take(self) -> Buffer: ...


class Files:
    def __init__(self, start: Callable[[str], Download]) -> None:
        self.awaited = False  # the browser receives bytes only between frames, so the frame should end
        self._start = start

    def fetch(
        self, names: Sequence[str], use: Callable[[bytes], None]
    ) -> Generator[tuple[float, None], None, None]:
        """Steps of a job, which pass each file's content to `use` in turn."""
        downloads = [self._start(name) for name in names]
        for download in downloads:
            while True:
                self.awaited = not download.ended
                yield sum(each.fraction for each in downloads) / len(downloads), None
                if download.ended:
                    break
            if download.failure:
                raise ValueError(download.failure)
            use(download.take().to_bytes())
