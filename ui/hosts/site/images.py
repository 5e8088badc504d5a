"""The site's images: how they are packed into files, and the library that fetches them when needed."""

import pickle
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypedDict

import numpy as np

from sources import ImageSet
from sources.images.image_set import IMAGE_SIDE
from ui.hosts.site.files import Files
from ui.runtime.image_library import CIFAR, GENERATED, ImageLibrary
from ui.runtime.jobs import Scheduler, Steps
from ui.widgets.image_sets import keep_linear

IMAGES_PER_FILE = 1000  # hosts limit a file's size, and unpacking one is a step of a job
SHAPE = (IMAGE_SIDE, IMAGE_SIDE, 3)


class Listing(TypedDict):
    name: str
    class_names: list[str]
    train_count: int
    test_count: int
    is_part: bool
    files: list[str]
    linear: str | None  # a file with the default classifier, unless the shipped weights are that


def pack(images: ImageSet) -> Iterator[bytes]:
    """Each file holds its labels, then each pixel's difference from the one above, which compresses well."""
    pixels = np.concatenate([images.train_images, images.test_images])
    labels = np.concatenate([images.train_labels, images.test_labels]).astype(np.uint8)
    for start in range(0, len(labels), IMAGES_PER_FILE):
        part = slice(start, start + IMAGES_PER_FILE)
        differences = pixels[part].copy()
        differences[..., ::2] -= pixels[part][..., 1:2]  # and red's and blue's from green
        differences[:, 1:] -= differences[:, :-1].copy()
        yield labels[part].tobytes() + differences.transpose(3, 0, 1, 2).tobytes()


def _unpack(content: bytes, pixels: np.ndarray, labels: np.ndarray) -> None:
    values, count = np.frombuffer(content, np.uint8), len(labels)
    labels[:] = values[:count]
    red, green, blue = planes = values[count:].reshape(3, count, IMAGE_SIDE, IMAGE_SIDE).copy()
    for row in range(1, IMAGE_SIDE):
        planes[:, :, row] += planes[:, :, row - 1]
    pixels[..., 0], pixels[..., 1], pixels[..., 2] = red + green, green, blue + green


class SiteLibrary(ImageLibrary):
    can_download = False

    def __init__(self, scheduler: Scheduler, files: Files, listings: Mapping[str, Listing]) -> None:
        super().__init__(scheduler)
        self._files, self._listings = files, listings
        self._loaded: dict[str, ImageSet] = {}

    def find_cifar(self) -> Path | None:
        return Path(CIFAR) if CIFAR in self._listings else None

    def title(self, origin: str) -> str:
        listing = self._listings.get(origin)
        if listing and listing["is_part"]:
            return f"{'CIFAR-10' if origin == CIFAR else 'Generated'}, first {listing['train_count']:,}"
        return super().title(origin)

    def load_cifar(self, path: Path) -> Steps[ImageSet | None]:
        return self._load(CIFAR)

    def load_generated(self) -> Steps[ImageSet | None]:
        return self._load(GENERATED)

    def _load(self, origin: str) -> Steps[ImageSet | None]:
        if origin not in self._loaded:
            listing = self._listings[origin]
            split, count = listing["train_count"], listing["train_count"] + listing["test_count"]
            pixels, labels = np.empty((count, *SHAPE), np.uint8), np.empty(count, int)
            parts = (slice(start, start + IMAGES_PER_FILE) for start in range(0, count, IMAGES_PER_FILE))
            yield from self._files.fetch(
                listing["files"], lambda content: _unpack(content, pixels[part := next(parts)], labels[part])
            )
            arrays = pixels[:split], labels[:split], pixels[split:], labels[split:]
            names = tuple(listing["class_names"])
            images = ImageSet(listing["name"], names, *arrays, origin, listing["is_part"])
            if linear := listing["linear"]:
                for _ in self._files.fetch([linear], lambda model: keep_linear(images, pickle.loads(model))):
                    yield 1.0, None
            self._loaded[origin] = images
        yield 1.0, self._loaded[origin]
