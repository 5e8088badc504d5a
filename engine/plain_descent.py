"""Gradient descent as on the slide: every example, no momentum, one step at a time."""

import numpy as np

from .linear import loss_and_gradients
from .losses import Loss


def step_downhill(
    W: np.ndarray, b: np.ndarray, x: np.ndarray, labels: np.ndarray, loss: Loss, regularization: float,
    step_size: float,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    _, (on_W, on_b) = loss_and_gradients(W, b, x, labels, loss, regularization)
    return W - step_size * on_W, b - step_size * on_b
