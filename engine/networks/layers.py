"""The layers of a convolutional network, each with its backward pass.

Maps are (N, height, width, channels) and filters are (units, side, side, channels). As elsewhere in
the engine, on_x is the gradient of the loss on x.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

PLACES = (0, 1, 2)  # every axis of a map but its channels


def windows(maps: np.ndarray, side: int) -> np.ndarray:
    """The square around each place as one row, with zeros beyond the border."""
    margin = (side // 2, side // 2)
    padded = np.pad(maps, [(0, 0), margin, margin, (0, 0)])
    squares = sliding_window_view(padded, (side, side, maps.shape[3]), axis=(1, 2, 3))
    return squares.reshape(-1, side * side * maps.shape[3])


def convolve(maps: np.ndarray, filters: np.ndarray) -> np.ndarray:
    """A filter is a small template. Its score at every place makes one channel of the result."""
    scores = windows(maps, filters.shape[1]) @ filters.reshape(len(filters), -1).T
    return scores.reshape(*maps.shape[:3], len(filters))


def gradient_on_filters(maps: np.ndarray, filters: np.ndarray, on_scores: np.ndarray) -> np.ndarray:
    return (on_scores.reshape(-1, len(filters)).T @ windows(maps, filters.shape[1])).reshape(filters.shape)


def gradient_on_maps(filters: np.ndarray, on_scores: np.ndarray) -> np.ndarray:
    """A convolution too: the filters are turned around, and lead from units back to channels."""
    return convolve(on_scores, filters[:, ::-1, ::-1].swapaxes(0, 3))


def pool(maps: np.ndarray) -> np.ndarray:
    """The largest of each 2x2 block: what was found is kept, and exactly where is forgotten."""
    rows = np.maximum(maps[:, ::2], maps[:, 1::2])
    return np.maximum(rows[:, :, ::2], rows[:, :, 1::2])


def pool_backward(maps: np.ndarray, pooled: np.ndarray, on_pooled: np.ndarray) -> np.ndarray:
    """A block's gradient goes to its largest value; among equals, to the first."""
    on_maps, unclaimed = np.empty_like(maps), on_pooled.copy()
    for row, column in np.ndindex(2, 2):
        claimed = unclaimed * (maps[:, row::2, column::2] == pooled)
        on_maps[:, row::2, column::2] = claimed
        unclaimed -= claimed
    return on_maps


def mean_and_spread(maps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of each channel, over a batch. Batch normalization is (maps - mean) / spread."""
    return maps.mean(axis=PLACES), np.sqrt(maps.var(axis=PLACES) + 1e-5)


def normalize_backward(normalized: np.ndarray, spread: np.ndarray, on_normalized: np.ndarray) -> np.ndarray:
    """Raising or stretching a whole channel changes nothing, so those parts of the gradient drop out."""
    raising, stretching = on_normalized.mean(axis=PLACES), (on_normalized * normalized).mean(axis=PLACES)
    return (on_normalized - raising - stretching * normalized) / spread
