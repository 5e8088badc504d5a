"""Scores, and the two ways the lecture measures how wrong they are.

A loss takes scores (N, classes) and true class numbers (N,). It returns each example's loss (N,)
and that loss's gradient on the scores (N, classes).
"""

from collections.abc import Callable

import numpy as np


def linear_scores(W: np.ndarray, x: np.ndarray, b: np.ndarray) -> np.ndarray:
    return x @ W.T + b  # Wx + b, for one example (D,) or a row each (N, D)


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))  # shifted, so exp cannot overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax_loss(scores: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    true = np.arange(len(scores)), labels
    # -log(probability of the true class), in a form that stays finite when that rounds to 0
    losses = np.logaddexp.reduce(scores, axis=1) - scores[true]
    gradient = softmax(scores)
    gradient[true] -= 1
    return losses, gradient


def hinge_loss(scores: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    true = np.arange(len(scores)), labels
    shortfalls = np.maximum(0, scores - scores[true][:, None] + 1)  # the true class should lead by 1
    shortfalls[true] = 0
    gradient = np.sign(shortfalls)
    gradient[true] = -gradient.sum(axis=1)
    return shortfalls.sum(axis=1), gradient


Loss = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
LOSSES: dict[str, Loss] = {"softmax": softmax_loss, "svm": hinge_loss}
