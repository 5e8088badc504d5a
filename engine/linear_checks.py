"""What the linear classifier accepts, and what it says about the rest."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

LARGEST_VALUE = 1e150  # its square must fit a float


def as_numbers(values: ArrayLike, name: str) -> np.ndarray:
    """The values as an array in their own dtype, so that images are not copied."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"Every row of {name} must have the same number of values.") from error
    if array.dtype.kind not in "buif":
        raise ValueError(f"{name} must hold real numbers, not values of type {array.dtype}.")
    if array.dtype.kind == "f":
        largest = max(float(array.max(initial=0)), -float(array.min(initial=0)))
        if not math.isfinite(largest):
            raise ValueError(f"{name} must hold finite numbers: remove or replace each NaN and infinity.")
        if largest > LARGEST_VALUE:
            raise ValueError(f"{name} holds {largest:.3g}, which is too large. Use a bigger unit.")
    return array


def as_labelled(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    examples, labels = as_numbers(X, "X"), np.asarray(y)
    if examples.ndim == 0 or examples.size == 0:
        raise ValueError(f"X must hold at least one example, a row each, but its shape is {examples.shape}.")
    if labels.shape != (len(examples),):
        raise ValueError(
            f"X has {len(examples)} examples, so y needs as many labels, not shape {labels.shape}."
        )
    if labels.dtype == object:  # as a pandas column is; a weights file can hold no such array
        labels = np.array(labels.tolist())
    whole = labels.dtype.kind == "f" and np.array_equal(labels, labels.round())
    if labels.dtype.kind not in "buiUS" and not whole:
        raise ValueError(f"The labels must be whole numbers or strings, not values of type {labels.dtype}.")
    return examples, labels


def check_amount(name: str, value: float, *, zero_allowed: bool) -> None:
    if not (isinstance(value, Real) and 0 <= value < math.inf and (zero_allowed or value > 0)):
        raise ValueError(f"{name} must be a number {'from' if zero_allowed else 'above'} 0, not {value!r}.")


def check_whole(name: str, value: int, least: int) -> None:
    if not (isinstance(value, Integral) and value >= least):
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")
