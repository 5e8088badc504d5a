"""A rough measure of an image's background: the mean color of its rim."""

import numpy as np

from .distances import l2_distance

RIM = 4  # pixels
ALIKE = 40  # the greatest distance in RGB between two colors that count as the same background


def background_color(images: np.ndarray) -> np.ndarray:
    """(..., height, width, 3) -> (..., 3)."""
    on_rim = np.ones(images.shape[-3:-1], bool)
    on_rim[RIM:-RIM, RIM:-RIM] = False
    return images[..., on_rim, :].mean(axis=-2)


def same_background(images: np.ndarray, others: np.ndarray) -> np.ndarray:
    return l2_distance(background_color(images), background_color(others)) <= ALIKE


def repaint_background(image: np.ndarray, color: tuple[int, int, int]) -> np.ndarray:
    """Paint over each pixel that looks like an end of its row or column. The object mostly does not."""
    ends = image[:, :1], image[:, -1:], image[:1], image[-1:]
    unlike = np.min([l2_distance(image, end) for end in ends], axis=0)
    kept = np.clip(2 * unlike / ALIKE - 1, 0, 1)[..., None]
    return (kept * image + (1 - kept) * color).round().astype(np.uint8)


def shared_with(
    images: np.ndarray, labels: np.ndarray, others: np.ndarray, their_labels: np.ndarray
) -> np.ndarray:
    """N images with M others each: the share of pairs with the same background, and with the same class."""
    return np.array(
        [same_background(images[:, None], others).mean(), np.mean(labels[:, None] == their_labels)]
    )
