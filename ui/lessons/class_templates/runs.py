"""A training run as a job, kept small enough for many to stay cached."""

from dataclasses import dataclass, replace

import numpy as np

from engine import DivergedError, LinearClassifier, LinearModel, train_with_checkpoints
from engine.checkpoints import Checkpoint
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


@dataclass(frozen=True)
class Moment:
    """A checkpoint without its weights, which take eight times the room of its templates."""

    step: int
    epoch: float
    templates: np.ndarray
    loss: float
    train_accuracy: float
    validation_accuracy: float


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
            moments += (Moment(now.step, now.epoch, now.model.templates(), *marks),)
            run = Run(moments, now)
            yield now.step / now.steps, run
    except DivergedError as error:  # never before the checkpoint at step 0
        yield 1.0, replace(run, failure=str(error))


def measure_on_test(images: ImageSet, model: LinearModel) -> Steps[float]:
    yield 1.0, model.accuracy(images.test_images, images.test_labels)
