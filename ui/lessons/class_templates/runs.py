"""A training run as a job, kept small enough for many to stay cached."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine import DivergedError, LinearClassifier, LinearModel, train_with_checkpoints
from engine.checkpoints import Checkpoint
from engine.linear import DEFAULT_STEP_SIZE
from sources import ImageSet
from ui.runtime.jobs import Steps

VALIDATION_SHARE = 0.1  # the last training images are held out


@dataclass(frozen=True)
class Recipe:
    loss: str
    step_size: float
    regularization: float
    epochs: int
    train_count: int


@dataclass(frozen=True, eq=False)
class Moment:
    """A checkpoint in half the room: its weights have the 32 bits that they were trained in."""

    step: int
    epoch: float
    loss: float
    train_accuracy: float
    validation_accuracy: float
    arrays: dict[str, np.ndarray] = field(repr=False)

    @property
    def model(self) -> LinearModel:
        return LinearModel.from_arrays(self.arrays)


@dataclass(frozen=True)
class Run:
    moments: tuple[Moment, ...]
    latest: Checkpoint
    failure: str | None = None


def trainable_count(images: ImageSet) -> int:
    count = len(images.train_labels)
    return count - max(1, round(VALIDATION_SHARE * count))


def train(images: ImageSet, recipe: Recipe) -> Steps[Run]:
    classifier = LinearClassifier(recipe.loss, recipe.step_size, recipe.regularization, recipe.epochs)
    X, y, count, split = images.train_images, images.train_labels, recipe.train_count, trainable_count(images)
    moments: tuple[Moment, ...] = ()
    try:
        for now in train_with_checkpoints(classifier, X[:count], y[:count], X[split:], y[split:]):
            marks = now.loss, now.train_accuracy, now.validation_accuracy
            arrays = now.model.to_arrays() | {"weights": now.model.weights.astype(np.float32)}
            moments += (Moment(now.step, now.epoch, *marks, arrays),)
            run = Run(moments, now)
            yield now.step / now.steps, run
    except DivergedError as error:  # never before the checkpoint at step 0
        usual = DEFAULT_STEP_SIZE[recipe.loss]
        hint = f" The usual one for this loss is {usual:g}." if usual < recipe.step_size else ""
        yield 1.0, replace(run, failure=f"{error}{hint}")


def measure_on_test(images: ImageSet, moment: Moment) -> Steps[float]:
    yield 1.0, moment.model.accuracy(images.test_images, images.test_labels)
