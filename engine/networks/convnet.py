"""A convolutional network with its numbers fixed: small templates, matched everywhere, layer on layer."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_labels, as_numbers, check_whole
from ..images import as_images, in_batches
from ..losses import linear_scores
from .layers import convolve, pool

LAYERS = 4


def centered(images: np.ndarray) -> np.ndarray:
    """Pixels from -2 to 2, so that the zeros beyond an image's border are mid-gray."""
    return (images.astype(np.float32) - 128) / 64


class ConvNet:
    """Each layer convolves, keeps what is above 0, and pools. A linear classifier reads the last one.

    Layers are counted from 0. Images are (N, 32, 32, 3) uint8.
    """

    def __init__(
        self,
        filters: Sequence[np.ndarray],  # for each layer, (units, side, side, channels)
        biases: Sequence[np.ndarray],  # for each layer, (units,)
        W: np.ndarray,  # (classes, units of the last layer)
        b: np.ndarray,
        classes: np.ndarray,  # the label that each row of W stands for
    ) -> None:
        self.filters, self.biases = [_fixed(each) for each in filters], [_fixed(each) for each in biases]
        self.W, self.b, self.classes = _fixed(W), _fixed(b), np.array(classes)

    def to_arrays(self) -> dict[str, np.ndarray]:
        """Weights are rounded to float16, which halves a file."""
        arrays = {"weights": self.W, "bias": self.b}
        for layer, (filters, bias) in enumerate(zip(self.filters, self.biases, strict=True)):
            arrays |= {f"filters_{layer}": filters, f"bias_{layer}": bias}
        return {name: array.astype(np.float16) for name, array in arrays.items()} | {"classes": self.classes}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        try:
            filters = [arrays[f"filters_{layer}"] for layer in range(LAYERS)]
            biases = [arrays[f"bias_{layer}"] for layer in range(LAYERS)]
            return cls(filters, biases, arrays["weights"], arrays["bias"], arrays["classes"])
        except KeyError as error:
            raise ValueError(f"A convolutional network needs the array {error}, which is missing.") from error

    def activations(self, images: ArrayLike, layers: int = LAYERS) -> list[np.ndarray]:
        """For each of the first layers, (N, side, side, units): how much each unit answers at each place.

        This is 240 kB an image, so pass a few.
        """
        check_whole("layers", layers, least=1)
        maps, found = centered(as_images(images)), []
        for filters, bias in zip(self.filters[:layers], self.biases[:layers], strict=True):
            found.append(np.maximum(0, convolve(maps, filters) + bias))
            maps = pool(found[-1])
        return found

    def features(self, images: ArrayLike) -> np.ndarray:
        """(N, units of the last layer) float32: what that layer found, wherever in the image."""
        return in_batches(lambda batch: pool(self.activations(batch)[-1]).mean(axis=(1, 2)), images)

    def scores(self, images: ArrayLike) -> np.ndarray:
        """(N, classes)."""
        return linear_scores(self.W, self.features(images), self.b)

    def predict(self, images: ArrayLike) -> np.ndarray:
        return self.classes[self.scores(images).argmax(axis=1)]

    def accuracy(self, images: ArrayLike, labels: ArrayLike) -> float:
        predicted = self.predict(images)
        return float(np.mean(predicted == as_labels(labels, len(predicted))))


def _fixed(weights: np.ndarray) -> np.ndarray:
    copy = as_numbers(weights, "A network's weights").astype(np.float32)
    copy.flags.writeable = False
    return copy
