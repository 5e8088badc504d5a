"""Cross-validation of k-NN: each fold in turn is held out, and classified by the others."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labeled, check_whole
from .evaluation import largest_k
from .fast.batches import slices
from .fast.search.products import MAX_BLOCK_ROWS, nearest_in_other_folds
from .fast.search.values import as_bytes
from .knn import KNearestNeighbors
from .voting import vote


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    ks: Sequence[int] = (1, 3, 5),
    folds: int = 5,
    metric: str = "l2",
    ties: str = "lowest",
    shuffle: bool = True,
    seed: int = 0,
) -> np.ndarray:
    """(len(ks), folds): the accuracy of each k on each fold.

    The folds are fold_indices(len(y), folds, shuffle, seed). Unshuffled, a fold may hold a whole class.
    """
    examples, labels = as_labeled(X, y)
    held_out = fold_indices(len(labels), folds, shuffle, seed)
    return np.column_stack(list(fold_by_fold(examples, labels, ks, held_out, metric, ties)))


def fold_indices(n: int, folds: int, shuffle: bool = False, seed: int = 0) -> list[np.ndarray]:
    """The rows of each fold, ascending. Unshuffled folds are consecutive blocks, the larger ones first."""
    check_whole("n", n, 0)
    check_whole("folds", folds, 2)
    check_whole("seed", seed, 0)
    if folds > n:
        raise ValueError(f"folds is {folds}, but the number of examples is only {n}. Use fewer folds.")
    order = np.random.default_rng(seed).permutation(n) if shuffle else np.arange(n)
    return [np.sort(fold) for fold in np.array_split(order, folds)]


def fold_by_fold(
    X: ArrayLike,
    y: ArrayLike,
    ks: Sequence[int],
    folds: list[np.ndarray],
    metric: str = "l2",
    ties: str = "lowest",
) -> Iterator[np.ndarray]:
    """cross_validate's columns one at a time, each from one search. A row in no fold takes no part."""
    return (
        column for column in in_steps(X, y, ks, folds, metric, ties, MAX_BLOCK_ROWS) if column is not None
    )


def in_steps(
    X: ArrayLike, y: ArrayLike, ks: Sequence[int], folds: list[np.ndarray], metric: str, ties: str, rows: int
) -> Iterator[np.ndarray | None]:
    """As fold_by_fold, with a None after each piece of work of about `rows` by `rows` distances."""
    examples, labels = as_labeled(X, y)
    knn = KNearestNeighbors(largest_k(ks), metric, ties)
    fewest = sum(map(len, folds)) - max(map(len, folds))
    if knn.k > fewest:
        raise ValueError(
            f"k is {knn.k}, but with a fold held out the number of training examples is only {fewest}. "
            "Lower k or use more folds."
        )
    names, classes = np.unique(labels, return_inverse=True)
    truths = (classes[fold] for fold in folds)
    for neighbors in _neighbors_by_fold(knn, examples, classes, folds, rows):
        if neighbors is None:
            yield None
        else:
            voters, truth = classes[neighbors], next(truths)
            yield np.array([np.mean(vote(voters[:, :k], len(names), ties) == truth) for k in ks])


def _neighbors_by_fold(
    knn: KNearestNeighbors, examples: np.ndarray, classes: np.ndarray, folds: list[np.ndarray], rows: int
) -> Iterator[np.ndarray | None]:
    if knn.metric == "l2" and (pixels := as_bytes(examples.reshape(len(examples), -1))) is not None:
        yield from nearest_in_other_folds(pixels, folds, knn.k, rows)
        return
    for fold in folds:
        train = np.setdiff1d(np.concatenate(folds), fold)
        knn.train(examples[train], classes[train])
        found = []
        for piece in slices(len(fold), min(len(train), 8 * rows), rows**2):  # the search skips most rows
            yield None
            found.append(knn.neighbors(examples[fold[piece]])[0])
        yield train[np.concatenate(found)]
