"""Painting one subject many times: a backdrop, the object in a random pose, then the light.

While they are painted, pictures are float32 planes of shape (count, 3, 32, 32).
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageColor

from ..images.image_set import IMAGE_SIDE
from .stencils import STENCIL_SIDE, make_stencil
from .subjects import BLACK, WHITE, Subject

SIZES = 0.68, 0.98  # the object's share of the picture's side
OFFSET_SCALE = 1.5  # pixels off center. Most offsets are small, which keeps templates sharp.
BATCH = 100  # few enough pictures to stay in the processor's cache

ACROSS = np.linspace(-1, 1, IMAGE_SIDE, dtype=np.float32)
DOWN = ACROSS[:, None]


def paint(subject: Subject, faces_left: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """(len(faces_left), 32, 32, 3) uint8."""
    stencils = [make_stencil(form) for form in subject.forms]
    pictures = np.empty((len(faces_left), IMAGE_SIDE, IMAGE_SIDE, 3), np.uint8)
    for start in range(0, len(pictures), BATCH):
        cover = _posed(stencils, subject.tilt, faces_left[start : start + BATCH], rng)
        planes = _backdrops(subject, len(cover), rng)
        planes *= 1 - cover.sum(axis=1, keepdims=True)
        planes += _colored(cover, subject, rng)
        planes *= _light(len(cover), rng)
        channels = planes.clip(0, 255, out=planes).astype(np.uint8).swapaxes(0, 1)
        np.stack(list(channels), axis=-1, out=pictures[start : start + BATCH])  # quicker than a transpose
    return pictures


def _posed(
    stencils: list[Image.Image], tilt: float, faces_left: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """(count, 4, 32, 32): how much of each pixel each paint covers, from 0 to 1."""
    count = len(faces_left)
    angle = np.radians(rng.uniform(-tilt, tilt, count))
    shrink = STENCIL_SIDE / IMAGE_SIDE / rng.uniform(*SIZES, count)
    x, y = IMAGE_SIDE / 2 + rng.laplace(0, OFFSET_SCALE, (2, count)).clip(-4.5, 4.5)
    cos, sin, mirror = shrink * np.cos(angle), shrink * np.sin(angle), np.where(faces_left, -1, 1)
    # For each picture, the map from its pixels to the stencil's, taking (x, y) to the stencil's center.
    maps = [
        *(mirror * cos, mirror * sin, STENCIL_SIDE / 2 - mirror * (cos * x + sin * y)),
        *(-sin, cos, STENCIL_SIDE / 2 + sin * x - cos * y),
    ]
    strip = Image.new(stencils[0].mode, (IMAGE_SIDE, IMAGE_SIDE * count))
    forms = rng.integers(len(stencils), size=count)
    for i, (form, mapping) in enumerate(zip(forms, np.transpose(maps).tolist(), strict=True)):
        size = IMAGE_SIDE, IMAGE_SIDE
        posed = stencils[form].transform(size, Image.Transform.AFFINE, mapping, Image.Resampling.BILINEAR)
        strip.paste(posed, (0, i * IMAGE_SIDE))
    cover = np.asarray(strip).reshape(count, IMAGE_SIDE, IMAGE_SIDE, -1).transpose(0, 3, 1, 2)
    return np.ascontiguousarray(cover) / np.float32(255)


def _colored(cover: np.ndarray, subject: Subject, rng: np.random.Generator) -> np.ndarray:
    choices = subject.coats, subject.trims, [BLACK], [WHITE]
    paints = [_varied(colors, rng.integers(len(colors), size=len(cover)), rng) for colors in choices]
    return _mix(paints, cover) * (1 - 0.2 * DOWN)  # lit from above


def _backdrops(subject: Subject, count: int, rng: np.random.Generator) -> np.ndarray:
    places, chosen = subject.places, rng.integers(len(subject.places), size=count)
    palettes = zip(*((place.above, place.below, place.clutter) for place in places), strict=True)
    horizon = _uniform(-0.35, 0.65, count, rng) + 0.05 * _blotches(4, count, rng)
    ground = np.clip((DOWN - horizon) * 9 + 0.5, 0, 1)
    clutter = np.clip(1.3 * _blotches(6, count, rng) - 0.1, 0, 0.9) * (1 - 0.6 * ground)
    cover = np.concatenate([(1 - ground) * (1 - clutter), ground * (1 - clutter), clutter], axis=1)
    grain = 1 + 0.05 * ground * _blotches(14, count, rng)
    return _mix([_varied(colors, chosen, rng) for colors in palettes], cover * grain)


def _light(count: int, rng: np.random.Generator) -> np.ndarray:
    """A factor for every value: dim or bright, warm or cool, and stronger on one side."""
    warmth = 1 + _uniform(-0.1, 0.1, count, rng) * np.array([1, 0, -1], np.float32)[:, None, None]
    return _uniform(0.68, 1.1, count, rng) * warmth * (1 + _uniform(-0.22, 0.22, count, rng) * ACROSS)


def _mix(colors: list[np.ndarray], cover: np.ndarray) -> np.ndarray:
    """One (count, 3) color for each layer of cover (count, layers, 32, 32) -> planes."""
    planes = np.stack(colors, axis=-1) @ cover.reshape(*cover.shape[:2], -1)
    return planes.reshape(-1, 3, IMAGE_SIDE, IMAGE_SIDE)


def _varied(colors: Sequence[str], chosen: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """(count, 3): the chosen colors, no two quite alike."""
    rgb = np.array([ImageColor.getrgb(color) for color in colors])[chosen]
    return (rgb * rng.normal(1, 0.06, (len(rgb), 1)) + rng.normal(0, 5, rgb.shape)).astype(np.float32)


def _blotches(knots: int, count: int, rng: np.random.Generator) -> np.ndarray:
    """(count, 1, 32, 32) smooth noise: a knots x knots grid of random numbers, blurred up to size."""
    blur = np.exp(-np.square((DOWN - np.linspace(-1, 1, knots, dtype=np.float32)) * knots / 2))
    return blur @ rng.standard_normal((count, 1, knots, knots), np.float32) @ blur.T * 0.7


def _uniform(low: float, high: float, count: int, rng: np.random.Generator) -> np.ndarray:
    """One number for each picture, shaped to multiply its planes."""
    return rng.uniform(low, high, (count, 1, 1, 1)).astype(np.float32)
