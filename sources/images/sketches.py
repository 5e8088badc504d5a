"""Generated sketches of three shapes, so that there is something to classify before anyone has drawn."""

from functools import cache

import numpy as np

from .collection import Collection, Recording, Taught
from .image_set import IMAGE_SIDE

PEN_RADIUS = 2  # in pixels. Thinner lines would seldom meet, and pixel distances would say little.
SKETCHES_PER_SHAPE = 5

# Corners x + yi, with y pointing down. The shapes are those of the first three classes' markers.
SHAPES = {
    "circle": np.exp(2j * np.pi * np.arange(17) / 16),
    "square": np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]),
    "triangle": np.array([-1j, 1 + 0.9j, -1 + 0.9j, -1j]),
}


def sketch(shape: str, seed: int) -> np.ndarray:
    """(32, 32, 3) uint8, black on white, in a size, place and slant of its own."""
    random = np.random.default_rng([seed, list(SHAPES).index(shape)])
    center = complex(*(IMAGE_SIDE / 2 + random.uniform(-1, 1, 2)))
    (width, height), turn = random.uniform(9.5, 12, 2), np.exp(1j * random.uniform(-0.15, 0.15))
    corners = center + turn * (width * SHAPES[shape].real + 1j * height * SHAPES[shape].imag)
    path = np.linspace(corners[:-1], corners[1:], 24).ravel()
    y, x = np.indices((IMAGE_SIDE, IMAGE_SIDE, 1))[:2] + 0.5
    inked = np.abs(x + 1j * y - path).min(axis=2, keepdims=True) <= PEN_RADIUS
    return np.where(inked, 0, 255).astype(np.uint8).repeat(3, axis=2)


@cache
def first_sketches() -> Collection:
    def drawn(shape: str) -> tuple[Recording, ...]:
        return tuple(Recording((sketch(shape, seed).tobytes(),)) for seed in range(SKETCHES_PER_SHAPE))

    return Collection("Your sketches", tuple(Taught(shape, drawn(shape)) for shape in SHAPES))
