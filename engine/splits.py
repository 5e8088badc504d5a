"""Dealing examples into parts, and scoring k-NN on a part that it did not train on."""

from collections.abc import Sequence

import numpy as np

from .evaluation import accuracy_by_k

TRAIN, VALIDATION, TEST = range(3)
SPLIT_PATTERN = np.array([TRAIN, TRAIN, TRAIN, VALIDATION, TEST])


def deal(count: int, parts: int, seed: int = 0) -> np.ndarray:
    """A part for each of count examples, dealt like cards: every round gives one to each part.

    So the parts differ in size by one at most, and more examples leave the earlier ones where they are.
    """
    rounds = np.random.default_rng(seed).random((count // parts + 1, parts))
    return rounds.argsort(axis=1).ravel()[:count]


def three_way_split(count: int) -> np.ndarray:
    """TRAIN for three examples in five, VALIDATION for one and TEST for one."""
    return SPLIT_PATTERN[deal(count, len(SPLIT_PATTERN))]


def folds_beside_the_test_set(count: int, folds: int) -> list[np.ndarray]:
    """The rows of each fold; the test set is in none. With few examples there are fewer folds."""
    rows = np.flatnonzero(three_way_split(count) != TEST)
    folds = min(folds, len(rows))
    fold_of = deal(len(rows), folds, seed=1)
    return [rows[fold_of == fold] for fold in range(folds)]


def accuracy_on_part(
    X: np.ndarray, y: np.ndarray, train: np.ndarray, judged: np.ndarray, ks: Sequence[int], metric: str
) -> np.ndarray:
    """For each k. train and judged select rows."""
    return accuracy_by_k(X[train], y[train], X[judged], y[judged], ks, metric)
