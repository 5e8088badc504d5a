"""How much of a classifier's behavior comes down to color."""

from dataclasses import dataclass

import numpy as np

from .alterations import grayscale
from .linear_model import LinearModel

BATCH = 1000  # images turned gray at a time, which bounds the memory


def drained(images: np.ndarray, amount: float) -> np.ndarray:
    """grayscale() for a stack of any size."""
    return np.concatenate([grayscale(images[at : at + BATCH], amount) for at in range(0, len(images), BATCH)])


def brightness(images: np.ndarray) -> np.ndarray:
    """The images in gray, where one channel says it all: (N, height, width, 1)."""
    return drained(images, 1)[..., :1]


def average_color(images: np.ndarray) -> np.ndarray:
    """Each image as one flat color, with no shape left in it."""
    colors = images.mean(axis=(-3, -2), keepdims=True).round().astype(np.uint8)
    return np.broadcast_to(colors, images.shape)


@dataclass(frozen=True)
class Confusion:
    label: int
    answer: int
    count: int  # images of that label with that wrong answer
    by_color: np.ndarray  # the rows of those whose average color alone gets the same answer


@dataclass(frozen=True)
class ColorMistakes:
    confusions: list[Confusion]  # those that color explains most often come first
    by_luck: float  # how many would be explained if each mistake were given another one's color


def color_mistakes(model: LinearModel, images: np.ndarray, labels: np.ndarray) -> ColorMistakes:
    """A mistake counts as explained by color if the model repeats it on the image's average color."""
    answers, from_color = model.predict(images), model.predict(average_color(images))
    wrong = answers != labels
    confusions = []
    for label, answer in np.unique(np.column_stack([labels, answers])[wrong], axis=0).tolist():
        rows = np.flatnonzero((labels == label) & (answers == answer))
        confusions.append(Confusion(label, answer, len(rows), rows[from_color[rows] == answer]))
    by_luck = sum(found.count * np.mean(from_color[wrong] == found.answer) for found in confusions)
    return ColorMistakes(sorted(confusions, key=lambda found: -len(found.by_color)), float(by_luck))
