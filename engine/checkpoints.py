"""Training that can be watched: the model and its accuracy at moments along the way."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labeled, check_columns, column_names
from .linear import LinearClassifier
from .linear_model import LinearModel
from .losses import LOSSES

CHECKPOINTS = 36
MEASURED_EXAMPLES = 1000  # of each split: measuring on more would take longer than the training


@dataclass(frozen=True)
class Checkpoint:
    step: int
    steps: int  # in the whole run
    epoch: float
    model: LinearModel
    loss: float  # the mean over the same train_count examples, without the regularization term
    train_accuracy: float
    train_count: int
    validation_accuracy: float
    validation_count: int


def checkpoint_steps(steps: int) -> set[int]:
    """From 0 to the last step, closer together at the start, where the templates change fastest."""
    count = min(CHECKPOINTS, steps + 1)
    spare = steps + 1 - count
    return {i + round(spare * (i / (count - 1)) ** 3) for i in range(count)}


def train_with_checkpoints(
    classifier: LinearClassifier, X: ArrayLike, y: ArrayLike, X_validation: ArrayLike, y_validation: ArrayLike
) -> Iterator[Checkpoint]:
    """Train as classifier.train does, pausing at each checkpoint. The last holds the finished model.

    Nothing runs between checkpoints unless the next is asked for, and the classifier is left as it is.
    """
    check_columns(X_validation, column_names(X))
    train, train_labels = _random_sample(X, y)
    validation, validation_labels = _random_sample(X_validation, y_validation)
    for progress in classifier.steps(X, y):
        if progress.step not in checkpoint_steps(progress.steps):
            continue
        model = progress.snapshot()
        scores, true_classes = model.scores(train), np.searchsorted(model.classes, train_labels)
        losses, _ = LOSSES[classifier.loss](scores, true_classes)
        yield Checkpoint(
            step=progress.step,
            steps=progress.steps,
            epoch=progress.epoch,
            model=model,
            loss=float(losses.mean()),
            train_accuracy=float(np.mean(scores.argmax(axis=1) == true_classes)),
            train_count=len(train),
            validation_accuracy=model.accuracy(validation, validation_labels),
            validation_count=len(validation),
        )


def _random_sample(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """A fixed random choice, which is fair even when the examples are sorted by class."""
    examples, labels = as_labeled(X, y)
    rows = np.random.default_rng(0).permutation(len(examples))[:MEASURED_EXAMPLES]
    return examples[rows], labels[rows]
