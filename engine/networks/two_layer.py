"""The network of hidden_layer as a classifier of images: many templates, and a vote among them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_labeled, as_labels, as_numbers, check_amount, check_columns, check_whole, column_names
from ..classifier import Classifier
from ..descent import descend, shuffled_batches
from ..hidden_layer import Network, backpropagate
from ..linear import batches_per_epoch
from ..linear_model import CHUNK_VALUES, LinearModel
from ..losses import softmax
from ..scaling import center_and_scale
from .progress import Progress

EPOCHS = 8
LEAST_STEPS = 600  # a small set needs more epochs
FIRST_LENGTH = 0.1  # of each template. Its random start would stay visible as speckle if it were longer.


@dataclass(frozen=True, eq=False)
class TwoLayerModel:
    """What training produces. The network takes an example minus the mean, in the example's own units."""

    network: Network
    mean: np.ndarray  # shaped like one example
    classes: np.ndarray  # the label that each score stands for

    def hidden(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q), units): how well each example matches each template, or 0."""
        return self._in_chunks(self.network.hidden, Q)

    def scores(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q), classes)."""
        return self._in_chunks(self.network.scores, Q)

    def predict(self, Q: ArrayLike) -> np.ndarray:
        return self.classes[self.scores(Q).argmax(axis=1)]

    def accuracy(self, Q: ArrayLike, labels: ArrayLike) -> float:
        predicted = self.predict(Q)
        return float(np.mean(predicted == as_labels(labels, len(predicted))))

    def templates(self) -> np.ndarray:
        """One for each hidden unit, shaped like an example, as uint8: mid-gray is 0."""
        W1, b1 = self.network.W1, self.network.b1
        return LinearModel(W1, b1, self.mean, np.arange(len(W1))).templates()

    def units_by_class(self) -> list[np.ndarray]:
        """For each class, the units that raise its score more than any other's, the strongest first."""
        votes = self.network.W2 - self.network.W2.mean(axis=0)  # raising every score is no vote
        strongest_first = np.argsort(-votes.max(axis=0) * np.linalg.norm(self.network.W1, axis=1))
        choices = votes.argmax(axis=0)[strongest_first]
        return [strongest_first[choices == row] for row in range(len(self.classes))]

    def _in_chunks(self, compute: Callable[[np.ndarray], np.ndarray], Q: ArrayLike) -> np.ndarray:
        queries = as_numbers(Q, "Q")
        if queries.ndim == 0 or math.prod(queries.shape[1:]) != self.mean.size:
            raise ValueError(
                f"Each training example had shape {self.mean.shape}, but each one in Q has shape "
                f"{queries.shape[1:]}. For a single example, pass [example]."
            )
        chunks = np.array_split(queries.reshape(-1, self.mean.size), 1 + queries.size // CHUNK_VALUES)
        return np.concatenate([compute(chunk - self.mean.ravel()) for chunk in chunks])


class TwoLayerNetwork(Classifier):
    """A hidden layer of `units` templates, and a linear classifier of how well each one matches.

    Examples are centered and scaled as in LinearClassifier. Training sets `model`, a TwoLayerModel.
    """

    def __init__(
        self,
        units: int = 100,
        step_size: float = 1.0,
        regularization: float = 1e-4,
        epochs: int | None = None,
        seed: int = 0,
    ) -> None:
        check_whole("units", units, least=1)
        check_amount("step_size", step_size, zero_allowed=False)
        check_amount("regularization", regularization, zero_allowed=True)
        check_whole("seed", seed, least=0)
        if epochs is not None:
            check_whole("epochs", epochs, least=1)
        self.units, self.step_size, self.regularization = units, step_size, regularization
        self.epochs, self.seed = epochs, seed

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

        random = np.random.default_rng(self.seed)
        W1: np.ndarray = random.normal(
            0, FIRST_LENGTH / math.sqrt(mean.size), (self.units, mean.size)
        ).astype(dtype)
        W2: np.ndarray = random.normal(0, 1 / math.sqrt(self.units), (len(classes), self.units)).astype(dtype)
        b1, b2 = np.zeros(self.units, dtype), np.zeros(len(classes), dtype)
        network = Network(W1, b1, W2, b2)

        def objective(batch: np.ndarray) -> tuple[float, list[np.ndarray]]:
            x = examples[batch].astype(dtype).reshape(len(batch), -1)
            x -= center.ravel()
            x *= shrink
            loss, (on_W1, on_b1, on_W2, on_b2) = backpropagate(network, x, labels[batch])
            return loss, [on_W1 + self.regularization * W1, on_b1, on_W2 + self.regularization * W2, on_b2]

        def snapshot() -> TwoLayerModel:
            return TwoLayerModel(Network(W1 * shrink, b1.copy(), W2.copy(), b2.copy()), center, classes)

        per_epoch = batches_per_epoch(len(examples))
        epochs = self.epochs or max(EPOCHS, math.ceil(LEAST_STEPS / per_epoch))
        batches, steps = shuffled_batches(len(examples), per_epoch, epochs, self.seed), epochs * per_epoch
        yield Progress(0, steps, 0, snapshot)
        for step in descend(network, objective, batches, steps, self.step_size):
            yield Progress(step, steps, step / per_epoch, snapshot)

    @property
    def model(self) -> TwoLayerModel:
        self._check_trained()
        return self._model

    def scores(self, Q: ArrayLike) -> np.ndarray:
        return self._model_for(Q).scores(Q)

    def predict(self, Q: ArrayLike) -> np.ndarray:
        return self._model_for(Q).predict(Q)

    def predict_proba(self, Q: ArrayLike) -> np.ndarray:
        return softmax(self.scores(Q))

    def templates(self) -> np.ndarray:
        return self.model.templates()

    def units_by_class(self) -> list[np.ndarray]:
        return self.model.units_by_class()

    def _model_for(self, Q: ArrayLike) -> TwoLayerModel:
        self._check_trained()
        check_columns(Q, self._columns)
        return self._model
