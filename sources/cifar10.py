"""Finding CIFAR-10 on this computer and loading it.

CIFAR-10 is by Alex Krizhevsky, Vinod Nair and Geoffrey Hinton: "Learning Multiple Layers of Features
from Tiny Images", 2009.
"""

import io
import os
import pickle
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from .cifar10_files import ARCHIVE_NAME, FOLDER_NAME, OFFICIAL_FILES, copy_at, verified_files
from .image_set import IMAGE_SIDE, ImageSet

CLASS_NAMES = ("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck")
IMAGES_PER_FILE = 10_000

# Where torchvision and Keras leave the copies that they download.
OTHER_PLACES = ("data", "~/.keras/datasets", f"~/.keras/datasets/{FOLDER_NAME}-target")


def cache_folder() -> Path:
    """Where downloads go."""
    return _path_setting("CLASSIFIER_LAB_CACHE") or user_cache_path("classifier-lab", appauthor=False)


def stand_in_marker() -> Path | None:
    """A file that a download leaves to say that the cache stands in for this very CIFAR10_DIR."""
    chosen = _path_setting("CIFAR10_DIR")
    return chosen and cache_folder() / f"stands-in-for-{zlib.crc32(bytes(chosen)):08x}"


def find_cifar10() -> Path | None:
    """The first folder or archive that looks like CIFAR-10. Cheap: only loading checks the content."""
    chosen, marker = _path_setting("CIFAR10_DIR"), stand_in_marker()
    if chosen is None or marker is None:
        places = [cache_folder(), *map(_absolute, OTHER_PLACES)]
    else:
        places = [cache_folder(), chosen] if os.access(marker, os.F_OK) else [chosen]
    return next(filter(None, map(copy_at, places)), None)


def cifar10_dir_problem() -> str | None:
    """A sentence to show when CIFAR10_DIR is set and does not lead to CIFAR-10."""
    chosen = _path_setting("CIFAR10_DIR")
    if chosen is None or find_cifar10():
        return None
    return f"CIFAR10_DIR is set to the wrong place. {_not_cifar10(chosen)} Correct it, or download a copy."


def load_cifar10(path: str | os.PathLike[str]) -> ImageSet:
    """All 60,000 images from the batch folder, its parent folder or the archive."""
    copy = copy_at(_absolute(path))
    if copy is None:
        raise ValueError(_not_cifar10(_absolute(path)))
    images = np.empty((len(OFFICIAL_FILES), IMAGES_PER_FILE, IMAGE_SIDE, IMAGE_SIDE, 3), np.uint8)
    labels = np.empty(images.shape[:2], np.int64)
    try:
        for name, content in verified_files(copy):
            position = list(OFFICIAL_FILES).index(name)
            _unpack_batch(content, images[position], labels[position])
    except ValueError as error:
        raise ValueError(f"The CIFAR-10 at {copy} is damaged: {error}. Download it again.") from error
    except OSError as error:
        raise ValueError(f"The CIFAR-10 at {copy} cannot be read: {error.strerror}.") from error
    train_images = images[:-1].reshape(-1, IMAGE_SIDE, IMAGE_SIDE, 3)
    return ImageSet("CIFAR-10", CLASS_NAMES, train_images, labels[:-1].ravel(), images[-1], labels[-1])


class _Inert:
    """Stands in for every class in a pickle, and only keeps the state that it is given."""

    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.state = state


class _InertUnpickler(pickle.Unpickler):
    """The batches hold 2009's numpy objects, which today's numpy warns about. Only their bytes matter."""

    def find_class(self, module: str, name: str) -> type:
        return _Inert


def _unpack_batch(content: bytes, images: np.ndarray, labels: np.ndarray) -> None:
    batch = _InertUnpickler(io.BytesIO(content), encoding="bytes").load()
    planes = np.frombuffer(batch[b"data"].state[-1], np.uint8).reshape(-1, 3, IMAGE_SIDE, IMAGE_SIDE)
    for channel in range(3):  # several times faster than one transposed copy
        images[..., channel] = planes[:, channel]
    labels[:] = batch[b"labels"]


def _not_cifar10(path: Path) -> str:
    fault = "is not CIFAR-10" if os.access(path, os.F_OK) else "does not exist"
    return f"{path} {fault}: expected a complete {FOLDER_NAME} folder, its parent folder or {ARCHIVE_NAME}."


def _path_setting(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return _absolute(value) if value else None


def _absolute(path: str | os.PathLike[str]) -> Path:
    # Unlike Path.expanduser, this does not raise for an account with no home folder.
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
