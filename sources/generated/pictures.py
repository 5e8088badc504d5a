"""Whole sets of generated pictures. The same call always gives the same pictures."""

from numbers import Integral

import numpy as np

from ..images.image_set import IMAGE_SIDE, ImageSet
from .painting import paint
from .subjects import SUBJECTS

CLASS_NAMES = tuple(SUBJECTS)
SHARE_FACING_LEFT = {"left": 1.0, "right": 0.0, "both": 0.5}
FEWEST, MOST = len(CLASS_NAMES), 50_000


def generated_images() -> ImageSet:
    """10,000 training and 2,000 test pictures, facing either way."""
    return _image_set("Generated pictures", "both", 10_000)


def facing_images(facing: str, count: int = 3000) -> ImageSet:
    """count training pictures, and a fifth as many test pictures, facing "left", "right" or "both" ways.

    For one count, the three sets differ in nothing but the facing.
    """
    if facing not in tuple(SHARE_FACING_LEFT):
        raise ValueError(f'facing must be "left", "right" or "both", not {facing!r}.')
    if not isinstance(count, Integral) or not FEWEST <= count <= MOST:
        raise ValueError(f"count must be a whole number from {FEWEST} to {MOST:,}, not {count!r}.")
    direction = "both ways" if facing == "both" else facing
    return _image_set(f"Generated pictures facing {direction}", facing, count)


def _image_set(name: str, facing: str, count: int) -> ImageSet:
    return ImageSet(
        name, CLASS_NAMES, *_split(facing, count, seed=0), *_split(facing, count // 5, seed=1), "generated"
    )


def _split(facing: str, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    # Each run of ten pictures holds every class once, so the first n are balanced too.
    runs = np.tile(np.arange(len(SUBJECTS)), (count // len(SUBJECTS) + 1, 1))
    labels = rng.permuted(runs, axis=1).ravel()[:count]
    faces_left = rng.random(count) < SHARE_FACING_LEFT[facing]
    images = np.empty((count, IMAGE_SIDE, IMAGE_SIDE, 3), np.uint8)
    for label, subject in enumerate(SUBJECTS.values()):
        images[labels == label] = paint(subject, faces_left[labels == label], rng)
    return images, labels
