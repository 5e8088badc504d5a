"""The best softmax weights for a few features, to many digits. Gradient descent only comes near them."""

import numpy as np

from .linear import loss_and_gradients
from .losses import softmax, softmax_loss

MOST_STEPS = 100
FLAT = 1e-8  # a gradient this small is the bottom


def best_softmax(x: np.ndarray, labels: np.ndarray, regularization: float) -> np.ndarray:
    """A row (weights, bias) for each class, by Newton's method: each step allows for how the loss curves."""

    def measure(rows: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slopes = loss_and_gradients(rows[:, :-1], rows[:, -1], x, labels, softmax_loss, regularization)
        return loss, np.column_stack(slopes).ravel()

    inputs = np.column_stack([x, np.ones(len(x))])
    rows = np.zeros((labels.max() + 1, inputs.shape[1]))
    penalty = np.diag(np.resize([regularization] * x.shape[1] + [0], rows.size))
    for _ in range(MOST_STEPS):
        loss, gradient = measure(rows)
        if np.abs(gradient).max() < FLAT:
            break
        curvature = _curvature(softmax(inputs @ rows.T), inputs) + penalty
        # Raising every bias alike changes nothing, so take the shortest step that solves this.
        step = np.linalg.lstsq(curvature, gradient, rcond=1e-10)[0].reshape(rows.shape)
        while measure(rows - step)[0] > loss + FLAT:
            step /= 2
        rows -= step
    return rows


def _curvature(probabilities: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """The second derivatives of the mean softmax loss, for each pair of numbers in the rows."""
    weighted = (probabilities[:, :, None] * inputs[:, None]).reshape(len(inputs), -1)
    classes, width = probabilities.shape[1], inputs.shape[1]
    same_class = np.kron(np.eye(classes), np.ones((width, width)))
    return (same_class * np.tile(weighted.T @ inputs, classes) - weighted.T @ weighted) / len(inputs)
