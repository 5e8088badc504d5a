"""Cutting work into pieces, so that memory stays bounded and the pieces stay in the processor's cache."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

T = TypeVar("T")

CACHE_VALUES = 64_000  # numbers that stay in the processor's cache while they are worked on
BLOCK_VALUES = 1024 * 3072  # numbers in one factor of a matrix product
THREADS = min(os.cpu_count() or 1, 4)  # more would only queue for the interpreter


def slices(count: int, size_each: int, budget: int = CACHE_VALUES) -> list[slice]:
    """Consecutive slices of count items. Each holds about budget / size_each of them, and one at least."""
    step = max(1, budget // size_each)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]


def in_pieces(function: Callable[[slice], np.ndarray], count: int, size_each: int, budget: int) -> np.ndarray:
    """function's whole numbers for all the slices, joined."""
    answers = np.empty(count, np.int64)
    for piece in slices(count, size_each, budget):
        answers[piece] = function(piece)
    return answers


def padded(rows: np.ndarray, multiple: int) -> np.ndarray:
    """With columns of zeros added, so that each row divides into equal parts."""
    missing = -rows.shape[1] % multiple
    return np.hstack([rows, np.zeros((len(rows), missing), rows.dtype)]) if missing else rows


def in_threads(function: Callable[[T], np.ndarray], items: Iterable[T]) -> list[np.ndarray]:
    """numpy lets go of the interpreter while it computes, so threads run side by side."""
    items = list(items)
    if len(items) == 1:
        return [function(items[0])]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(function, items))
