"""The k-nearest-neighbor classifier, with checks and a fast search. Read its algorithm in plain.py first."""

import copy
import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labeled, as_numbers, check_choice, check_columns, check_k, check_whole, column_names
from .classifier import Classifier
from .distances import DISTANCES
from .fast.search import Search
from .fast.search.values import measured_from, origin_of
from .voting import TIE_RULES, count_votes, vote


class KNearestNeighbors(Classifier):
    """Gives a query the most common label among the k training examples nearest to it.

    metric is "l1" or "l2". A tied vote goes to the tied class with the closest member ("nearest") or
    to the lowest label ("lowest"). Once trained, one classifier can answer many threads at once.
    """

    def __init__(self, k: int = 1, metric: str = "l2", ties: str = "nearest") -> None:
        check_k(k)
        check_choice("metric", metric, DISTANCES)
        check_choice("ties", ties, TIE_RULES)
        self.k, self._metric, self.ties = k, metric, ties

    @property
    def metric(self) -> str:
        """Fixed, because the index is built for it."""
        return self._metric

    def train(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the examples X (N, ...) and their labels y (N,). A large set is indexed too.

        X is copied unless it is read-only, so changing it afterward changes no answer.
        """
        examples, labels = as_labeled(X, y)
        check_k(self.k, len(examples))
        rows = examples.reshape(len(examples), -1)
        classes, self._class_of_row = np.unique(labels, return_inverse=True)
        self.classes = self.classes_ = classes.astype(np.asarray(y).dtype)
        self._origin = origin_of(rows)
        self._search = Search(measured_from(self._origin, rows), self.metric)
        self._count, self._example_shape, self._columns = len(rows), examples.shape[1:], column_names(X)
        return self

    def first(self, n: int) -> Self:
        """A classifier that knows only the first n examples. It shares the index, so it costs nothing."""
        self._check_trained()
        check_whole("n", n, 1)
        if n > self._count:
            raise ValueError(f"n is {n}, but the number of training examples is only {self._count}.")
        check_k(self.k, n)
        smaller = copy.copy(self)
        smaller._count = int(n)
        return smaller

    def neighbors(self, Q: ArrayLike, k: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Row numbers and distances, each (len(Q), k), nearest first; among equals the earlier row first."""
        self._check_trained()
        k = self.k if k is None else k
        check_k(k, self._count)
        return self._search.nearest(measured_from(self._origin, self._query_rows(Q)), int(k), self._count)

    def vote(self, indices: np.ndarray) -> np.ndarray:
        """The label that each row of neighbors elects. Pass indices[:, :k] to try a smaller k."""
        return self.classes[vote(self._class_of_row[indices], len(self.classes), self.ties)]

    def predict(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q),) labels, in y's dtype."""
        indices, _ = self.neighbors(Q)
        return self.vote(indices)

    def predict_proba(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q), classes): each class's share of the k votes, lowest label first."""
        indices, _ = self.neighbors(Q)
        return count_votes(self._class_of_row[indices], len(self.classes)) / self.k

    def _query_rows(self, Q: ArrayLike) -> np.ndarray:
        check_columns(Q, self._columns)
        queries, expected = as_numbers(Q, "Q"), self._example_shape
        if queries.shape[:1] == (0,):
            raise ValueError("Q is empty. Pass at least one example to classify.")
        if queries.ndim and _same_layout(queries.shape[1:], expected):
            return queries.reshape(len(queries), -1)
        if _same_layout(queries.shape, expected):
            raise ValueError(
                f"Q has shape {queries.shape}, which is a single example, but Q must be a batch of them. "
                "Pass [example] or example[None]."
            )
        raise ValueError(
            f"Each training example has shape {expected} ({math.prod(expected)} values), "
            f"but each one in Q has shape {queries.shape[1:]} ({math.prod(queries.shape[1:])} values)."
        )


def _same_layout(shape: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """A flat row matches any shape of its size, but (3, 32, 32) does not match (32, 32, 3)."""
    sides, other_sides = ([side for side in each if side != 1] for each in (shape, other))
    is_flat = min(len(sides), len(other_sides)) <= 1
    return math.prod(sides) == math.prod(other_sides) and (is_flat or sides == other_sides)
