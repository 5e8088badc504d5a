"""Cutting work into pieces, so that memory stays bounded and the pieces stay in the processor's cache."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

CACHE_VALUES = 64_000  # numbers that stay in the processor's cache while they are worked on
BLOCK_VALUES = 1024 * 3072  # numbers in one factor of a matrix product
CORES = min(os.cpu_count() or 1, 4)  # more would only queue for the interpreter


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


def on_all_cores(function: Callable[[Any], T], rows: np.ndarray) -> list[T]:
    """function of each row. The caller works on one share of the rows, and a thread on each other share.

    So one core, as in a browser, needs no thread. numpy lets threads run side by side while it computes.
    """
    own, *others = np.array_split(rows, min(CORES, len(rows)))
    with ThreadPoolExecutor(CORES) as pool:
        shares = [pool.submit(list, map(function, share)) for share in others]
        return [*map(function, own), *(answer for share in shares for answer in share.result())]
