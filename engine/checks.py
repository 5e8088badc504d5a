"""What the engine accepts, and what it says about the rest."""

import math
from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

MAX_VALUE = 1e150  # its square must fit a float
NUMBER_TYPES = (int, float, np.integer, np.floating, np.bool_)


def as_numbers(values: ArrayLike, name: str, limit: float = MAX_VALUE) -> np.ndarray:
    """The values as an array in their own dtype, so that images are not copied."""
    try:
        # A data frame lends a read-only view, yet can still be changed. So it is copied.
        array = np.asarray(values) if isinstance(values, np.ndarray) else np.array(values, order="C")
    except ValueError as error:
        raise ValueError(
            f"{name} needs rows of equal length: give each the same number of values."
        ) from error
    if array.dtype == object:  # as from a data frame with columns of several types
        for value in array.flat:
            if not isinstance(value, NUMBER_TYPES):
                raise ValueError(
                    f"{name} must hold real numbers, but one is {value!r:.60}. "
                    "Remove or replace text and missing values."
                )
        array = np.array(array.tolist())
    if array.dtype.kind not in "buif":
        raise ValueError(f"{name} must hold real numbers, not values of type {array.dtype}.")
    if array.dtype.kind == "f":
        largest = max(float(array.max(initial=0)), -float(array.min(initial=0)))
        if not math.isfinite(largest):
            raise ValueError(
                f"{name} must hold finite numbers, but one is {array[~np.isfinite(array)][0]}. "
                "Remove or replace each NaN and infinity."
            )
        if largest > limit:
            raise ValueError(
                f"{name} holds {largest:.3g}, which is too large: the limit is {limit:g}. Use a bigger unit."
            )
    return array


def as_labeled(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    examples = as_numbers(X, "X")
    if examples.ndim == 0 or examples.size == 0:
        raise ValueError(f"X must hold at least one example, a row each, but its shape is {examples.shape}.")
    return examples, as_labels(y, len(examples))


def as_labels(y: ArrayLike, count: int) -> np.ndarray:
    """(count,) whole numbers or strings, from a row or a column of them."""
    labels = np.asarray(y)
    if labels.shape not in ((count,), (count, 1)):
        raise ValueError(f"X has {count} examples, so y needs as many labels, not shape {labels.shape}.")
    if labels.dtype.kind not in "bui":
        given = np.asarray(y, dtype=object).ravel().tolist()  # among strings, numpy turns NaN into "nan"
        for row, label in enumerate(given):
            if not isinstance(label, (str, bytes, *NUMBER_TYPES)) or label != label:
                raise ValueError(
                    f"The labels must be whole numbers or strings, but that of row {row} is {label!r}. "
                    "Remove or label each example whose label is missing."
                )
        if labels.dtype == object:  # as a pandas column is; a weights file can hold no such array
            labels = np.array(given)
    whole = labels.dtype.kind == "f" and np.array_equal(labels, labels.round())
    if labels.dtype.kind not in "buiUS" and not whole:
        raise ValueError(f"The labels must be whole numbers or strings, not values of type {labels.dtype}.")
    return labels.ravel()


def column_names(table: ArrayLike) -> list:
    """Those of a data frame. An array has none."""
    return list(getattr(table, "columns", []))


def check_columns(Q: ArrayLike, trained_on: list) -> None:
    if trained_on and (given := column_names(Q)) and given != trained_on:
        raise ValueError(
            f"The training examples had the columns {trained_on}, but these have {given}. "
            "Pass the same columns in the same order."
        )


def check_amount(name: str, value: float, *, zero_allowed: bool) -> None:
    if not (isinstance(value, Real) and 0 <= value < math.inf and (zero_allowed or value > 0)):
        raise ValueError(f"{name} must be a number {'from' if zero_allowed else 'above'} 0, not {value!r}.")


def check_whole(name: str, value: int, least: int) -> None:
    if not (isinstance(value, Integral) and value >= least):
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")


def check_k(k: int, available: float = math.inf, noun: str = "training examples") -> None:
    if not (isinstance(k, Integral) and k >= 1):
        raise ValueError(f"k must be a whole number from 1 up, not {k!r}: a vote takes at least 1 neighbor.")
    if k > available:
        raise ValueError(f"k is {k}, but the number of {noun} is only {available}. Lower k or add {noun}.")


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}.")
