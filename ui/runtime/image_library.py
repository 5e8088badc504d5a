"""The images that every visitor shares: this computer's CIFAR-10, its download, and the generated set."""

import logging
import threading
from pathlib import Path

from cachetools import LRUCache, cached

import sources
from sources import ImageSet
from ui.runtime.jobs import Scheduler, Steps

CIFAR, GENERATED, OWN = "cifar", "generated", "own"  # a set's origin, and the values of the setting "images"


class ImageLibrary:
    can_download = True

    def __init__(self, scheduler: Scheduler) -> None:
        self.downloading = False
        self.download_fraction: float | None = None
        self.download_failure: str | None = None
        self._scheduler = scheduler
        self._damaged: dict[Path | None, str] = {}  # copies that failed to load, and why

    def find_cifar(self) -> Path | None:
        path = None if self.downloading else sources.find_cifar10()
        return None if path in self._damaged else path

    def title(self, origin: str) -> str:
        return "CIFAR-10" if origin == CIFAR else "Generated pictures"

    def why_no_cifar(self) -> str | None:
        damage = self._damaged.get(sources.find_cifar10())
        return self.download_failure or damage or sources.cifar10_dir_problem()

    def load_cifar(self, path: Path) -> Steps[ImageSet | None]:
        try:
            yield 1.0, _cifar(path)
        except ValueError as error:
            self._damaged[path] = str(error)
            raise

    def load_generated(self) -> Steps[ImageSet | None]:
        yield 1.0, generated_images()

    def start_download(self) -> None:
        """Call it in a turn, so that two visitors start one download."""
        if not self.downloading:
            self.downloading, self.download_fraction, self.download_failure = True, None, None
            self._damaged.clear()
            self._scheduler.run_to_the_end(self._download)

    def _download(self) -> None:
        try:
            sources.download_cifar10(lambda done, total: setattr(self, "download_fraction", done / total))
        except Exception as error:
            logging.getLogger(__name__).warning("The download failed: %s", error)
            self.download_failure = str(error)
        finally:
            self.downloading = False


@cached(LRUCache(maxsize=1), condition=threading.Condition())
def _cifar(path: Path) -> ImageSet:
    return sources.load_cifar10(path)


@cached(LRUCache(maxsize=1), condition=threading.Condition())
def generated_images() -> ImageSet:
    return sources.generated_images()
