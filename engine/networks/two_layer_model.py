"""A two-layer network with its numbers fixed: what training produces."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_numbers
from ..hidden_layer import Network
from ..linear_model import CHUNK_VALUES, LinearModel
from ..scoring import ScoringModel


@dataclass(frozen=True, eq=False)
class TwoLayerModel(ScoringModel):
    """The network takes an example minus the mean, in the example's own units."""

    network: Network
    mean: np.ndarray  # shaped like one example
    classes: np.ndarray  # the label that each score stands for

    def hidden(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q), units): how well each example matches each template, or 0."""
        return self._in_chunks(self.network.hidden, Q)

    def scores(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q), classes)."""
        return self._in_chunks(self.network.scores, Q)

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
