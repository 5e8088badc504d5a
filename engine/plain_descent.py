"""Gradient descent as on the slide: every example, no momentum, one step at a time."""

from dataclasses import dataclass

from numpy import column_stack, ndarray

from .linear import loss_and_gradients
from .losses import LOSSES, Loss, linear_scores


def step_downhill(
    W: ndarray, b: ndarray, x: ndarray, labels: ndarray, loss: Loss, regularization: float, step_size: float
) -> tuple[ndarray, ndarray]:
    _, (on_W, on_b) = loss_and_gradients(W, b, x, labels, loss, regularization)
    return W - step_size * on_W, b - step_size * on_b


@dataclass(frozen=True)
class Task:
    """What gradient descent works on in the plane. Its `rows` are (w1, w2, b) for each class."""

    x: ndarray
    labels: ndarray
    loss_name: str
    regularization: float
    step_size: float

    def loss(self, rows: ndarray) -> float:
        loss = LOSSES[self.loss_name]
        return loss_and_gradients(rows[:, :2], rows[:, 2], self.x, self.labels, loss, self.regularization)[0]

    def stepped(self, rows: ndarray) -> ndarray:
        W, b, loss = rows[:, :2], rows[:, 2], LOSSES[self.loss_name]
        W, b = step_downhill(W, b, self.x, self.labels, loss, self.regularization, self.step_size)
        return column_stack([W, b])

    def right(self, rows: ndarray) -> ndarray:
        return linear_scores(rows[:, :2], self.x, rows[:, 2]).argmax(axis=1) == self.labels
