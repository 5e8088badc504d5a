"""The network of hidden_layer as a classifier of images: many templates, and a vote among them."""

import math
from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ..checks import as_labeled, check_amount, check_whole, column_names
from ..descent import descend, shuffled_batches
from ..hidden_layer import Network, backpropagate
from ..linear import batches_per_epoch
from ..progress import Progress
from ..scaling import center_and_scale
from ..scoring import ScoringClassifier
from .two_layer_model import TwoLayerModel

# Chosen on the last 5,000 training images of CIFAR-10, held out.
EPOCHS = 9
LEAST_STEPS = 600  # a small set needs more epochs
FIRST_VOTE = 0.3
BIAS_RATE = 0.1  # at full speed, a bias can sink so fast that its unit never answers again


def default_smoothing(example_count: int) -> float:
    """The fewer the images, the more of a template's detail is chance."""
    return min(36 / example_count, 0.01)


def untrained(units: int, size: int, classes: int, seed: int, dtype: DTypeLike) -> Network:
    """Random templates of length 1, dealt out to the classes in turn."""
    W1 = np.random.default_rng(seed).normal(0, 1 / math.sqrt(size), (units, size))
    W2 = FIRST_VOTE * (np.arange(units) % classes == np.arange(classes)[:, None])
    return Network(W1.astype(dtype), np.zeros(units, dtype), W2.astype(dtype), np.zeros(classes, dtype))


def roughness_gradient(templates: np.ndarray) -> np.ndarray:
    """Of half the summed squared differences between neighboring pixels: a penalty on speckle."""
    down, across = np.diff(templates, axis=1), np.diff(templates, axis=2)
    gradient = np.zeros_like(templates)
    gradient[:, 1:] += down
    gradient[:, :-1] -= down
    gradient[:, :, 1:] += across
    gradient[:, :, :-1] -= across
    return gradient


class TwoLayerNetwork(ScoringClassifier[TwoLayerModel]):
    """A hidden layer of `units` templates, and a linear classifier of how well each one matches.

    Examples are centered and scaled as in LinearClassifier. regularization keeps the weights small, and
    smoothing keeps neighboring pixels of an image's template alike. Training sets `model`, a TwoLayerModel.
    """

    def __init__(
        self,
        units: int = 100,
        step_size: float = 1.0,
        regularization: float = 2e-5,
        smoothing: float | None = None,
        epochs: int | None = None,
        seed: int = 0,
    ) -> None:
        check_whole("units", units, least=1)
        check_amount("step_size", step_size, zero_allowed=False)
        check_amount("regularization", regularization, zero_allowed=True)
        if smoothing is not None:
            check_amount("smoothing", smoothing, zero_allowed=True)
        check_whole("seed", seed, least=0)
        if epochs is not None:
            check_whole("epochs", epochs, least=1)
        self.units, self.step_size, self.regularization = units, step_size, regularization
        self.smoothing, self.epochs, self.seed = smoothing, epochs, seed

    def train(self, X: ArrayLike, y: ArrayLike) -> Self:
        """X: (N, ...) of any real dtype, such as raw images or points; y: (N,) integers or strings."""
        *_, last = self.steps(X, y)
        self._model = last.snapshot()
        self.classes_, self._columns = self._model.classes, column_names(X)
        return self

    def steps(self, X: ArrayLike, y: ArrayLike) -> Iterator[Progress[TwoLayerModel]]:
        """Train one step at a time, from step 0, leaving this classifier as it is."""
        examples, y = as_labeled(X, y)
        classes, labels = np.unique(y, return_inverse=True)
        mean, scale = center_and_scale(examples)
        dtype = np.float32 if examples.dtype == np.uint8 else np.float64  # as in LinearClassifier
        center, shrink = mean.astype(dtype), (1 / scale).astype(dtype).ravel()
        network = untrained(self.units, mean.size, len(classes), self.seed, dtype)
        W1, b1, W2, b2 = network
        smoothing = default_smoothing(len(examples)) if self.smoothing is None else self.smoothing

        def objective(batch: np.ndarray) -> tuple[float, list[np.ndarray]]:
            x = examples[batch].astype(dtype).reshape(len(batch), -1)
            x -= center.ravel()
            x *= shrink
            loss, (on_W1, on_b1, on_W2, on_b2) = backpropagate(network, x, labels[batch])
            on_W1 += self.regularization * W1
            if mean.ndim == 3:
                on_W1 += smoothing * roughness_gradient(W1.reshape(-1, *mean.shape)).reshape(W1.shape)
            return loss, [on_W1, BIAS_RATE * on_b1, on_W2 + self.regularization * W2, on_b2]

        def snapshot() -> TwoLayerModel:
            return TwoLayerModel(Network(W1 * shrink, b1.copy(), W2.copy(), b2.copy()), center, classes)

        per_epoch = batches_per_epoch(len(examples))
        epochs = self.epochs or max(EPOCHS, math.ceil(LEAST_STEPS / per_epoch))
        batches, steps = shuffled_batches(len(examples), per_epoch, epochs, self.seed), epochs * per_epoch
        yield Progress(0, steps, 0, snapshot)
        for step in descend(network, objective, batches, steps, self.step_size):
            yield Progress(step, steps, step / per_epoch, snapshot)

    def units_by_class(self) -> list[np.ndarray]:
        return self.model.units_by_class()
