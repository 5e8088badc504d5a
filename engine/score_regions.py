"""Which class scores highest at each pixel, for a linear classifier or a network in the plane.

Like k-NN's, these pictures are (height, width), with row 0 at the top. They hold rows of the weights.
"""

from collections.abc import Iterator

import numpy as np

from .fast.batches import slices
from .hidden_layer import Network
from .regions import Bounds, pixel_centers


def linear_regions(W: np.ndarray, b: np.ndarray, bounds: Bounds, size: tuple[int, int]) -> np.ndarray:
    return np.concatenate([_highest(band) for band in _score_bands(W, b, bounds, size)])


def network_regions(network: Network, bounds: Bounds, size: tuple[int, int]) -> np.ndarray:
    bands = []
    for band in _score_bands(network.W1, network.b1, bounds, size):
        hidden = np.maximum(band, 0, out=band)
        bands.append(_highest(np.tensordot(network.W2, hidden, 1) + network.b2[:, None, None]))
    return np.concatenate(bands)


def _score_bands(W: np.ndarray, b: np.ndarray, bounds: Bounds, size: tuple[int, int]) -> Iterator[np.ndarray]:
    """Wx + b as (len(W), some rows, width). A pixel's score is its column's part plus its row's."""
    width, height = size
    across = W[:, :1] * pixel_centers(bounds, (width, 1))[0, :, 0]
    down = W[:, 1:] * pixel_centers(bounds, (1, height))[:, 0, 1] + b[:, None]
    for rows in slices(height, across.size):
        yield across[:, None, :] + down[:, rows, None]


def _highest(scores: np.ndarray) -> np.ndarray:
    """argmax(axis=0), which numpy is slow at along a short axis. It overwrites the scores."""
    best, winners = scores[0], np.zeros(scores.shape[1:], np.int8)
    for row in range(1, len(scores)):
        np.putmask(winners, scores[row] > best, row)
        np.maximum(best, scores[row], out=best)
    return winners
