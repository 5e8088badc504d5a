"""Gradient descent as on the slide: every example, no momentum, one step at a time."""

from dataclasses import dataclass

import numpy as np

from .linear import loss_and_gradients
from .losses import LOSSES, Loss, linear_scores


def step_downhill(
    W: np.ndarray, b: np.ndarray, x: np.ndarray, labels: np.ndarray, loss: Loss, regularization: float,
    step_size: float,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    _, (on_W, on_b) = loss_and_gradients(W, b, x, labels, loss, regularization)
    return W - step_size * on_W, b - step_size * on_b


@dataclass(frozen=True)
class Task:
    """What gradient descent works on in the plane. Its `rows` are (w1, w2, b) for each class."""

    x: np.ndarray
    labels: np.ndarray
    loss_name: str
    regularization: float
    step_size: float

    def loss(self, rows: np.ndarray) -> float:
        loss = LOSSES[self.loss_name]
        return loss_and_gradients(rows[:, :2], rows[:, 2], self.x, self.labels, loss, self.regularization)[0]

    def stepped(self, rows: np.ndarray) -> np.ndarray:
        loss = LOSSES[self.loss_name]
        return np.column_stack(
            step_downhill(
                rows[:, :2], rows[:, 2], self.x, self.labels, loss, self.regularization, self.step_size
            )
        )

    def right(self, rows: np.ndarray) -> np.ndarray:
        return linear_scores(rows[:, :2], self.x, rows[:, 2]).argmax(axis=1) == self.labels
