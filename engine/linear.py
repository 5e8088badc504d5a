"""The linear classifier: learning W and b from labeled examples."""

import math
from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labeled, check_amount, check_choice, check_whole, column_names
from .descent import descend, shuffled_batches
from .linear_model import LinearModel
from .losses import LOSSES, Loss, linear_scores
from .progress import Progress
from .scaling import center_and_scale
from .scoring import ScoringClassifier

# Chosen on the last 5,000 training images of CIFAR-10, held out. The hinge loss adds up a term
# for each wrong class, so it is the steeper of the two.
DEFAULT_STEP_SIZE = {"softmax": 3.0, "svm": 0.3}
DEFAULT_REGULARIZATION = {"softmax": 5e-5, "svm": 3e-4}


def batches_per_epoch(example_count: int) -> int:
    """Batches of 250; smaller ones for a small set, so that an epoch is still a number of steps."""
    return math.ceil(example_count / np.clip(example_count // 20, 25, 250))


def default_epochs(example_count: int) -> int:
    """Three passes over a large set; over a small one, as many as make 200 steps."""
    return max(3, math.ceil(200 / batches_per_epoch(example_count)))


def loss_and_gradients(
    W: np.ndarray, b: np.ndarray, x: np.ndarray, labels: np.ndarray, loss: Loss, regularization: float
) -> tuple[float, list[np.ndarray]]:
    """The mean loss plus regularization / 2 * sum(W²), and its gradients on W and on b."""
    losses, on_scores = loss(linear_scores(W, x, b), labels)
    on_scores /= len(x)
    total = losses.mean() + regularization / 2 * np.square(W).sum()
    return float(total), [on_scores.T @ x + regularization * W, on_scores.sum(axis=0)]


class LinearClassifier(ScoringClassifier[LinearModel]):
    """One template and one bias for each class, learned by gradient descent from all-zero weights.

    loss is "softmax" or "svm". step_size and regularization apply to examples that are centered and
    scaled to a length of about 1, so the same values suit images and points in any units. Settings
    left out get a value that suits the loss and the number of examples. Training sets `model`, a
    LinearModel, to which scores, predict, templates and contributions are handed on.
    """

    def __init__(
        self,
        loss: str = "softmax",
        step_size: float | None = None,
        regularization: float | None = None,
        epochs: int | None = None,
        seed: int = 0,
    ) -> None:
        check_choice("loss", loss, LOSSES)
        if step_size is not None:
            check_amount("step_size", step_size, zero_allowed=False)
        if regularization is not None:
            check_amount("regularization", regularization, zero_allowed=True)
        check_whole("seed", seed, least=0)
        if epochs is not None:
            check_whole("epochs", epochs, least=1)
        self.loss, self.step_size, self.regularization = loss, step_size, regularization
        self.epochs, self.seed = epochs, seed

    def train(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (N, ...) of any real dtype, such as raw images or points; y: (N,) integers or strings."""
        for progress in self.steps(X, y):
            if progress.step == progress.steps:
                self._model = progress.snapshot()
        self.classes_, self._columns = self._model.classes, column_names(X)
        return self

    def steps(self, X: ArrayLike, y: ArrayLike) -> Iterator[Progress[LinearModel]]:
        """Train one step at a time, from step 0, leaving this classifier as it is."""
        examples, y = as_labeled(X, y)
        classes, labels = np.unique(y, return_inverse=True)
        mean, scale = center_and_scale(examples)
        # float32 is twice as fast and ample for pixels; coordinates may lie far from 0 and need float64.
        dtype = np.float32 if examples.dtype == np.uint8 else np.float64
        center, shrink = mean.astype(dtype), (1 / scale).astype(dtype)
        W, b = np.zeros((len(classes), mean.size), dtype), np.zeros(len(classes), dtype)
        step_size, given = self.step_size or DEFAULT_STEP_SIZE[self.loss], self.regularization
        regularization = DEFAULT_REGULARIZATION[self.loss] if given is None else given

        def objective(batch: np.ndarray) -> tuple[float, list[np.ndarray]]:
            x = examples[batch].astype(dtype)
            x -= center
            x *= shrink
            rows = x.reshape(len(batch), -1)
            return loss_and_gradients(W, b, rows, labels[batch], LOSSES[self.loss], regularization)

        def snapshot() -> LinearModel:
            return LinearModel(W / scale.ravel(), b, mean, classes)

        epochs, per_epoch = self.epochs or default_epochs(len(examples)), batches_per_epoch(len(examples))
        batches, steps = shuffled_batches(len(examples), per_epoch, epochs, self.seed), epochs * per_epoch
        yield Progress(0, steps, 0, snapshot)
        for step in descend([W, b], objective, batches, steps, step_size):
            yield Progress(step, steps, step / per_epoch, snapshot)

    @property
    def bias(self) -> np.ndarray:
        return self.model.bias

    def contributions(self, image: ArrayLike) -> np.ndarray:
        return self.model.contributions(image)
