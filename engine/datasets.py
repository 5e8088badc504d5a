"""Seeded 2D data sets. Each shape takes (random, labels, classes) and gives noise-free positions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

PLANE = (-6.0, 6.0, -4.5, 4.5)  # xmin, xmax, ymin, ymax

Random = np.random.Generator


def _polar(radius: np.ndarray | float, turns: np.ndarray) -> np.ndarray:
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _disc(random: Random, count: int, radius: float) -> np.ndarray:
    return _polar(radius * np.sqrt(random.random(count)), random.random(count))


def _along(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    """Positions from 0 to 1 that spread each class evenly, so that a curve has no gaps."""
    per_class = -(-len(labels) // classes)
    return (np.arange(len(labels)) // classes + random.random(len(labels))) / per_class


def blobs(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    centers = _polar(min(1.6 + 0.2 * classes, 3.3), labels / classes + 0.5) * [1.35, 1]
    return centers + _disc(random, len(labels), min(1.7, 6 / classes))


def outlier(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    """Two clouds, and the last point in the middle of the wrong one."""
    centers = np.array([[-2.8, 0.0], [2.8, 0.0]])
    spread = _polar(np.sqrt(random.uniform(0.1, 1, len(labels))), _along(random, labels, classes))
    points = centers[labels] + spread * [2.1, 3]
    points[-1] = centers[1 - labels[-1]]
    return points


def moons(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    upper = _polar(3.1, _along(random, labels, classes) / 2) - [1.55, 0.7]
    return np.where(labels[:, None] == 0, upper, -upper)


def rings(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    return _polar(0.9 + 2.6 * labels / (classes - 1), _along(random, labels, classes))


def xor(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    side = np.where(np.arange(len(labels)) // 2 % 2, 1, -1)
    quadrant = np.column_stack([side, np.where(labels == 0, side, -side)])
    return quadrant * random.uniform([0.7, 0.7], [4.6, 3.6], (len(labels), 2))


def islands(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    """Three islands of class 1 in a sea of class 0."""
    centers = np.array([[-3.3, -1.6], [0.0, 2.0], [3.3, -1.6]])
    land = centers[np.arange(len(labels)) // 2 % 3] + _disc(random, len(labels), 0.7)
    anywhere = random.uniform([-5.5, -4], [5.5, 4], (4 * len(labels) + 50, 2))
    sea = anywhere[np.linalg.norm(anywhere[:, None] - centers, axis=2).min(axis=1) > 1.8][: len(labels)]
    return np.where(labels[:, None] == 1, land, sea)


def spiral(random: Random, labels: np.ndarray, classes: int) -> np.ndarray:
    along = np.sqrt(0.02 + 0.98 * _along(random, labels, classes))
    return _polar(3.9 * along, 2.4 * along / classes + labels / classes) * [1.25, 1]


@dataclass(frozen=True)
class Shape:
    title: str
    place: Callable[[Random, np.ndarray, int], np.ndarray]
    jitter: float  # the standard deviation of the noise at its highest
    two_classes: bool = False


SHAPES = {
    "blobs": Shape("Blobs", blobs, 2.4),
    "outlier": Shape("An outlier", outlier, 0.6, two_classes=True),
    "moons": Shape("Moons", moons, 1.5, two_classes=True),
    "rings": Shape("Rings", rings, 0.8),
    "xor": Shape("XOR", xor, 0.9, two_classes=True),
    "islands": Shape("Three islands", islands, 0.7, two_classes=True),
    "spiral": Shape("Spiral", spiral, 0.6),
}


def make_points(
    shape: str, size: int = 60, noise: float = 0.3, classes: int = 3, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """(size, 2) points inside PLANE and their labels. noise runs from 0 to 1."""
    if shape not in SHAPES:
        raise ValueError(f"There is no data set {shape!r}. Choose from {', '.join(SHAPES)}.")
    recipe, random = SHAPES[shape], np.random.default_rng(seed)
    classes = 2 if recipe.two_classes else classes
    labels = np.arange(size) % classes
    points = recipe.place(random, labels, classes) + random.normal(0, noise * recipe.jitter, (size, 2))
    return folded_into(points, np.array(PLANE[1::2]) - 0.2).round(2), labels


def folded_into(points: np.ndarray, half_sides: np.ndarray) -> np.ndarray:
    """Mirror what sticks out of a box around the origin. Clipping would line points up on its edge."""
    return np.abs((points - half_sides) % (4 * half_sides) - 2 * half_sides) - half_sides


def make_athletes(size: int = 45, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Made-up heights (cm) and weights (kg) of runners, rugby players and basketball players."""
    typical = np.array([[166, 60], [178, 98], [203, 92]])
    labels = np.arange(size) % len(typical)
    scatter = np.random.default_rng(seed).multivariate_normal([0, 0], [[80, 45], [45, 110]], size)
    return (typical[labels] + scatter).round(1), labels
