"""How often k-NN is right. The k nearest are the first k of any longer list, so one search serves every k."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labels, check_whole
from .distances import DISTANCES, rounding_slack
from .knn import KNearestNeighbors


class OwnNeighbors(NamedTuple):
    """The k + 1 nearest of each training example, itself included."""

    X: np.ndarray
    rows: np.ndarray
    radii: np.ndarray  # the distance to the last of them


def self_accuracies(X: ArrayLike, y: ArrayLike, k: int, metric: str) -> tuple[float, float | None]:
    """Training accuracy and leave-one-out accuracy. A lone example leaves nobody to ask: None."""
    knn = KNearestNeighbors(k, metric).train(X, y)
    count = np.size(y)
    return self_accuracies_from(knn, knn.neighbors(X, min(k + 1, count))[0], as_labels(y, count))


def self_accuracies_from(
    knn: KNearestNeighbors, rows: np.ndarray, y: np.ndarray
) -> tuple[float, float | None]:
    """The same, from the rows of each example's k + 1 nearest."""
    count, k = len(y), knn.k
    training = float(np.mean(knn.vote(rows[:, :k]) == y))
    if count == 1:
        return training, None
    # Among duplicates an example need not be its own first neighbor, or be in the list at all.
    past_itself = np.logical_or.accumulate(rows[:, :-1] == np.arange(count)[:, None], axis=1)
    others = np.where(past_itself, rows[:, 1:], rows[:, :-1])
    return training, float(np.mean(knn.vote(others) == y))


def own_neighbors(knn: KNearestNeighbors, X: np.ndarray, earlier: OwnNeighbors | None = None) -> OwnNeighbors:
    """For the (N, D) floats that knn was trained on. earlier must be for the same k and metric.

    If one example has moved since, only those are searched again that had it, or now have it, in reach.
    """
    k = min(knn.k + 1, len(X))
    if earlier is None or earlier.X.shape != X.shape or (moved := (earlier.X != X).any(axis=1)).sum() != 1:
        rows, distances = knn.neighbors(X, k)
        return OwnNeighbors(X, rows, distances[:, -1].copy())
    gaps = np.minimum(*(DISTANCES[knn.metric](X, each[moved]) for each in (earlier.X, X)))
    longest_tie = (len(X) + 4) * rounding_slack(X, earlier.radii[:, None])[:, 0]  # a chain of equal distances
    stale = gaps <= earlier.radii + longest_tie
    rows, radii = earlier.rows.copy(), earlier.radii.copy()
    rows[stale], distances = knn.neighbors(X[stale], k)
    radii[stale] = distances[:, -1]
    return OwnNeighbors(X, rows, radii)


def accuracy_by_k(
    train_X: ArrayLike,
    train_y: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    ks: Sequence[int],
    metric: str,
    ties: str = "nearest",
) -> np.ndarray:
    """(len(ks),): the share of X that each k gets right."""
    knn = KNearestNeighbors(largest_k(ks), metric, ties).train(train_X, train_y)
    rows, _ = knn.neighbors(X)
    labels = as_labels(y, len(rows))
    return np.array([np.mean(knn.vote(rows[:, :k]) == labels) for k in ks])


def largest_k(ks: Sequence[int]) -> int:
    if np.ndim(ks) != 1 or not len(ks):
        raise ValueError(f"ks must list at least one k, such as [1, 3, 5], but it is {ks!r}.")
    for k in ks:
        check_whole("Each k", k, 1)
    return int(max(ks))


def confusion_matrix(true: ArrayLike, predicted: ArrayLike, class_count: int) -> np.ndarray:
    """counts[i, j] examples of class i were called j."""
    rows, columns = np.asarray(true), np.asarray(predicted)
    if rows.shape != columns.shape or not np.isin([rows, columns], range(class_count)).all():
        raise ValueError(
            f"true and predicted must be equally many class numbers from 0 to {class_count - 1}."
        )
    counts = np.zeros((class_count, class_count), int)
    np.add.at(counts, (rows.astype(int), columns.astype(int)), 1)
    return counts


def commonest_mistake(matrix: np.ndarray) -> tuple[int, int]:
    """The largest cell off the diagonal: (true, predicted). With no mistakes, the first cell."""
    return divmod(int((matrix - np.diag(matrix.diagonal())).argmax()), len(matrix))
