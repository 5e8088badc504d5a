"""Three unlike changes to one image, each made just large enough to lie at the same L2 distance."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from .alterations import BLACK, box, shift, tint
from .distances import l2_distance

Alteration = Callable[[np.ndarray, float], np.ndarray]

WHITE = (255, 255, 255)
DARK_IMAGE_MEAN = 50  # a black box would hardly change an image with a lower mean
COARSE_AMOUNTS = np.linspace(0, 1, 9)


@dataclass(frozen=True, eq=False)
class Altered:
    pixels: np.ndarray
    amount: float
    distance: float  # of these very uint8 pixels from the original


def at_the_same_distance(image: np.ndarray, target: float) -> dict[str, Altered]:
    """The image shifted, boxed and tinted. If one of them cannot get as far as target, all stop with it."""
    alterations: dict[str, Alteration] = {
        "shifted": shift,
        "boxed": partial(box, color=BLACK if image.mean() > DARK_IMAGE_MEAN else WHITE),
        "tinted": tint,
    }
    reach = min(_apply(image, alter, _farthest(image, alter)).distance for alter in alterations.values())
    target = min(target, reach)
    # In a plain image many values round at once, so distances move in steps. The coarsest sets the target.
    first_tries = [solve(image, alter, target).distance for alter in alterations.values()]
    target = max(first_tries, key=lambda distance: abs(distance - target))
    return {name: solve(image, alter, target) for name, alter in alterations.items()}


def solve(image: np.ndarray, alter: Alteration, target: float) -> Altered:
    """Bisection: halve the range of amounts, keeping the target between its ends."""
    low, high = _apply(image, alter, 0), _apply(image, alter, _farthest(image, alter))
    for _ in range(18):
        middle = _apply(image, alter, (low.amount + high.amount) / 2)
        low, high = (middle, high) if middle.distance < target else (low, middle)
    return min(low, high, key=lambda altered: abs(altered.distance - target))


def _farthest(image: np.ndarray, alter: Alteration) -> float:
    """Not always 1: stripes that are shifted far enough line up again."""
    return max(COARSE_AMOUNTS.tolist(), key=lambda amount: _apply(image, alter, amount).distance)


def _apply(image: np.ndarray, alter: Alteration, amount: float) -> Altered:
    pixels = alter(image, amount)
    return Altered(pixels, amount, float(l2_distance(pixels.ravel(), image.ravel())))
