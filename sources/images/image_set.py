"""Labeled 32x32 pictures, wherever they came from."""

from dataclasses import dataclass, replace

import numpy as np

IMAGE_SIDE = 32
MAX_PHOTO_BYTES = 25 * 2**20


@dataclass(frozen=True, eq=False)
class ImageSet:
    """Images are (N, 32, 32, 3) uint8 and labels (N,) positions in class_names. All are read-only.

    The order is mixed, so the first n images of either split are a fair sample.
    """

    name: str
    class_names: tuple[str, ...]
    train_images: np.ndarray
    train_labels: np.ndarray
    test_images: np.ndarray
    test_labels: np.ndarray
    origin: str = "own"  # or "cifar" or "generated", which a name cannot tell: people name their own sets
    is_part: bool = False  # of a larger set, by first()

    def __post_init__(self) -> None:
        # One copy serves every visitor, so nobody may write to it.
        for array in (self.train_images, self.train_labels, self.test_images, self.test_labels):
            array.flags.writeable = False

    def first(self, train_count: int, test_count: int) -> "ImageSet":
        """The first so many training and test images, or all that there are."""
        if min(train_count, test_count) < 1:
            raise ValueError(f"Both counts must be at least 1, not {train_count} and {test_count}.")
        if train_count >= len(self.train_labels) and test_count >= len(self.test_labels):
            return self
        return replace(
            self,
            train_images=self.train_images[:train_count],
            train_labels=self.train_labels[:train_count],
            test_images=self.test_images[:test_count],
            test_labels=self.test_labels[:test_count],
            is_part=True,
        )


@dataclass(frozen=True, eq=False)
class Photo:
    image: np.ndarray  # (32, 32, 3) uint8, as read_photo gives it
    preview: np.ndarray  # (height, width, 3) uint8: the whole photo, upright, made small


def mixed(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Shuffled, with one image of each class first, so that even a short prefix holds every class."""
    rows = np.random.default_rng(0).permutation(rows)
    firsts = np.unique(labels[rows], return_index=True)[1]
    return np.concatenate([rows[np.sort(firsts)], np.delete(rows, firsts)])
