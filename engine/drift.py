"""Data that is collected over time, and two ways to split its past."""

import numpy as np

from .datasets import make_points
from .splits import deal

START, RECENT, TODAY, END = 0.5, 7.1, 9.3, 11.5  # the recent past is its last quarter
BOUNDS = (0.0, 12.0, 0.0, 9.0)


def collection_times(size: int = 200) -> np.ndarray:
    return np.linspace(START, END, size)


def make_sorted(size: int = 200, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Four classes in the order of collection_times: the past class by class, then the future mixed."""
    points, labels = make_points("blobs", size, noise=0.2, classes=4, seed=seed)
    past = np.count_nonzero(collection_times(size) < TODAY)
    order = np.append(labels[:past].argsort(kind="stable"), np.arange(past, size))
    return points[order], labels[order]


def make_drifting(drift: float, size: int = 200, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Two classes, one reading a little higher than the other, on a sensor that creeps up.

    drift runs from 0 to 1. The first feature is the time.
    """
    labels = np.arange(size) % 2
    times = collection_times(size)
    creep = 0.6 * drift * (times - times.mean())
    readings = 4.5 + creep + 0.8 * (labels - 0.5) + np.random.default_rng(seed).normal(0, 0.17, size)
    return np.column_stack([times, readings]).round(2), labels


def split_the_past(
    times: np.ndarray, in_order: bool, seats: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the training and the validation examples. Either way, a quarter of the past validates.

    seats number the examples, so that each keeps its lot when others leave. By default they are the rows.
    """
    seats = np.arange(len(times)) if seats is None else seats
    past = times < TODAY
    held_out = times >= RECENT if in_order else deal(seats.max(initial=0) + 1, parts=4)[seats] == 0
    return past & ~held_out, past & held_out
