"""From the neighbors' classes to one answer. Classes are numbers from 0."""

import numpy as np

TIED = -1
TIE_RULES = ("nearest", "lowest")


def count_votes(neighbor_classes: np.ndarray, class_count: int) -> np.ndarray:
    """(Q, k) classes -> (Q, class_count) votes."""
    rows = len(neighbor_classes)
    cells = neighbor_classes + class_count * np.arange(rows)[:, None]
    return np.bincount(cells.ravel(), minlength=rows * class_count).reshape(rows, class_count)


def vote(neighbor_classes: np.ndarray, class_count: int, ties: str = "nearest") -> np.ndarray:
    """(Q, k) classes, nearest first -> (Q,) winners."""
    votes = count_votes(neighbor_classes, class_count)
    if ties == "lowest":
        return votes.argmax(axis=1)
    rows = np.arange(len(votes))
    support = votes[rows[:, None], neighbor_classes]
    return neighbor_classes[rows, support.argmax(axis=1)]  # the first, so the nearest, of the best


def outright_winner(votes: np.ndarray) -> np.ndarray:
    """(..., classes) votes -> (...) winners, or TIED where the lead is shared."""
    leaders = votes == votes.max(axis=-1, keepdims=True)
    classes = np.arange(votes.shape[-1], dtype=np.min_scalar_type(TIED - votes.shape[-1]))  # small is quick
    return np.where(leaders.sum(axis=-1, dtype=classes.dtype) == 1, (leaders * classes).max(axis=-1), TIED)
