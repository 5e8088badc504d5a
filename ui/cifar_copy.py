"""The server's one copy of CIFAR-10, and its download, which every visitor shares."""

import logging
import threading
from dataclasses import dataclass
from pathlib import Path

from cachetools import LRUCache, cached

import sources
from sources import ImageSet


@dataclass
class Download:
    running: bool = False
    fraction: float | None = None
    failure: str | None = None


download = Download()
_loaded: LRUCache[object, ImageSet] = LRUCache(maxsize=1)
_starting = threading.Lock()


@cached(_loaded, condition=threading.Condition())
def loaded_copy(path: Path) -> ImageSet:
    return sources.load_cifar10(path)


def is_cifar(images: ImageSet) -> bool:
    """By identity: a visitor may give their own set any name."""
    return any(images is copy for copy in list(_loaded.values()))


def start_download() -> None:
    """It goes on when the visitor leaves the page, so it has a thread instead of being a job."""
    with _starting:
        if not download.running:
            download.running, download.fraction, download.failure = True, None, None
            threading.Thread(target=_fetch, name="download", daemon=True).start()


def _fetch() -> None:
    try:
        sources.download_cifar10(lambda done, total: setattr(download, "fraction", done / total))
    except Exception as error:
        logging.getLogger(__name__).warning("The download failed: %s", error)
        download.failure = str(error)
    finally:
        download.running = False
