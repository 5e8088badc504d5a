"""CIFAR-10's batch files as an image set."""

import io
import os
import pickle
from typing import Any

import numpy as np

from ..images.image_set import IMAGE_SIDE, ImageSet
from .files import OFFICIAL_FILES, best_copy, verified_files
from .places import absolute, cifar10_dir_problem, not_cifar10

CLASS_NAMES = ("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck")
IMAGES_PER_FILE = 10_000


def load_cifar10(path: str | os.PathLike[str] | None) -> ImageSet:
    """All 60,000 images from the batch folder, its parent folder or the archive.

    None, which find_cifar10 gives when there is no copy, raises a ValueError that says how to get one.
    """
    if path is None:
        raise ValueError(
            f"{cifar10_dir_problem() or 'CIFAR-10 was not found on this computer.'} "
            "To download it (170 MB), call sources.download_cifar10() or run `classifier-lab download`. "
            "To use a copy that you have, set CIFAR10_DIR to its folder."
        )
    copy = best_copy([absolute(path)])
    if copy is None:
        raise ValueError(not_cifar10(absolute(path)))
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
    return ImageSet(
        "CIFAR-10", CLASS_NAMES, train_images, labels[:-1].ravel(), images[-1], labels[-1], "cifar"
    )


class _Placeholder:
    """Stands in for every class in a pickle, and only keeps the state that it is given."""

    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.state = state


class _PlaceholderUnpickler(pickle.Unpickler):
    """The batches hold 2009's numpy objects, which today's numpy warns about. Only their bytes matter."""

    def find_class(self, module: str, name: str) -> type:
        return _Placeholder


def _unpack_batch(content: bytes, images: np.ndarray, labels: np.ndarray) -> None:
    batch = _PlaceholderUnpickler(io.BytesIO(content), encoding="bytes").load()
    planes = np.frombuffer(batch[b"data"].state[-1], np.uint8).reshape(-1, 3, IMAGE_SIDE, IMAGE_SIDE)
    for channel in range(3):  # several times faster than one transposed copy
        images[..., channel] = planes[:, channel]
    labels[:] = batch[b"labels"]
