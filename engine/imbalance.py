"""Making one class rare, and what that does to a linear classifier's bias."""

import math
from dataclasses import replace

import numpy as np

from .linear import LinearClassifier
from .linear_model import LinearModel

REGULARIZATION = 0.003  # classes that do not overlap would let the weights grow without end
SMOOTH_STEP_SIZE = 1.0


def thinned(labels: np.ndarray, rare: int, share: float) -> np.ndarray:
    """Which rows stay: that share of the rare class, but at least one, and all of the others."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(labels == rare))
    kept = np.ones(len(labels), dtype=bool)
    kept[rows[max(1, math.floor(share * len(rows) + 0.5)) :]] = False
    return kept


def fit_around(center: np.ndarray, points: np.ndarray, labels: np.ndarray) -> LinearModel:
    """A softmax classifier written as W(x - center) + b. Biases compare only around one center."""
    model = LinearClassifier("softmax", SMOOTH_STEP_SIZE, REGULARIZATION).train(points, labels).model
    return replace(model, mean=center, bias=model.scores([center])[0])
