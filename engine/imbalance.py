"""Making one class rare, and what that does to a linear classifier's bias."""

import math

import numpy as np

from .linear_model import LinearModel
from .newton import best_softmax
from .scaling import center_and_scale

REGULARIZATION = 0.003  # classes that do not overlap would let the weights grow without end


def thinned(labels: np.ndarray, rare: int, share: float) -> np.ndarray:
    """Which rows stay: that share of the rare class, but at least one, and all of the others."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(labels == rare))
    kept = np.ones(len(labels), dtype=bool)
    kept[rows[max(1, math.floor(share * len(rows) + 0.5)) :]] = False
    return kept


def fit_around(center: np.ndarray, points: np.ndarray, labels: np.ndarray) -> LinearModel:
    """A softmax classifier written as W(x - center) + b. Biases compare only around one center."""
    classes, rows = np.unique(labels, return_inverse=True)
    _, scale = center_and_scale(points)
    best = best_softmax((points - center) / scale, rows, REGULARIZATION)
    return LinearModel(best[:, :-1] / scale, best[:, -1], center, classes)
