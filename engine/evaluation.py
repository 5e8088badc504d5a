"""How often k-NN is right. The k nearest are the first k of any longer list, so one search serves every k."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labels, check_whole
from .knn import KNearestNeighbors


def self_accuracies(X: ArrayLike, y: ArrayLike, k: int, metric: str) -> tuple[float, float | None]:
    """Training accuracy and leave-one-out accuracy. A lone example leaves nobody to ask: None."""
    knn = KNearestNeighbors(k, metric).train(X, y)
    count = np.size(y)
    y = as_labels(y, count)
    rows, _ = knn.neighbors(X, min(k + 1, count))
    training = float(np.mean(knn.vote(rows[:, :k]) == y))
    if count == 1:
        return training, None
    # Among duplicates an example need not be its own first neighbor, or be in the list at all.
    past_itself = np.logical_or.accumulate(rows[:, :-1] == np.arange(count)[:, None], axis=1)
    others = np.where(past_itself, rows[:, 1:], rows[:, :-1])
    return training, float(np.mean(knn.vote(others) == y))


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
