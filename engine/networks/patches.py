"""What a unit of a ConvNet answers to: the pieces of images that excite it most."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..checks import check_whole
from ..images import as_images, in_batches
from .convnet import ConvNet


class Field(NamedTuple):
    """A receptive field: the square of pixels that a unit sees. It may reach past the image's border."""

    top: int
    left: int
    side: int


class Peaks(NamedTuple):
    """Where each unit of one layer answers most in each image. Every array is (N, units)."""

    strengths: np.ndarray
    rows: np.ndarray
    columns: np.ndarray


def receptive_field(network: ConvNet, layer: int, row: int = 0, column: int = 0) -> Field:
    """Of the units at this row and column of activations(...)[layer]."""
    _check_layer(network, layer)
    side = 1
    for earlier in range(layer, -1, -1):
        margin = network.filters[earlier].shape[1] // 2
        row, column, side = row - margin, column - margin, side + 2 * margin
        if earlier > 0:  # each value that this layer reads was pooled from 2x2
            row, column, side = 2 * row, 2 * column, 2 * side
    return Field(int(row), int(column), side)


def peaks(network: ConvNet, images: ArrayLike, layer: int) -> Peaks:
    _check_layer(network, layer)

    def of_batch(batch: np.ndarray) -> np.ndarray:
        maps = network.activations(batch, layer + 1)[layer]
        places = maps.reshape(len(maps), -1, maps.shape[3])
        return np.stack([places.max(axis=1), *np.divmod(places.argmax(axis=1), maps.shape[2])], axis=1)

    strengths, rows, columns = in_batches(of_batch, images).swapaxes(0, 1)
    return Peaks(strengths.astype(np.float32), rows.astype(np.int16), columns.astype(np.int16))


def patch(image: np.ndarray, field: Field) -> np.ndarray:
    """(side, side, 3) uint8. Beyond the border it is mid-gray, as it is to the first layer."""
    padded = np.pad(image, [(field.side,) * 2, (field.side,) * 2, (0, 0)], constant_values=128)
    return padded[field.top + field.side :, field.left + field.side :][: field.side, : field.side].copy()


def strongest_patches(
    network: ConvNet, images: ArrayLike, layer: int, found: Peaks, unit: int, count: int = 9
) -> np.ndarray:
    """(up to count, side, side, 3) uint8, the strongest first; found is peaks(network, images, layer).

    An image gives one patch at most, and none if the unit is silent on it.
    """
    images = as_images(images)
    check_whole("count", count, least=1)
    _check_position("unit", unit, found.strengths.shape[1])
    if len(found.strengths) != len(images):
        raise ValueError(f"The peaks are those of {len(found.strengths)} images, but {len(images)} came.")
    strengths, rows, columns = (each[:, unit] for each in found)
    best = [i for i in np.argsort(-strengths, kind="stable")[:count] if strengths[i] > 0]
    patches = [patch(images[i], receptive_field(network, layer, rows[i], columns[i])) for i in best]
    side = receptive_field(network, layer).side
    return np.array(patches, np.uint8).reshape(-1, side, side, 3)


def _check_layer(network: ConvNet, layer: int) -> None:
    _check_position("layer", layer, len(network.filters))


def _check_position(name: str, value: int, count: int) -> None:
    check_whole(name, value, least=0)
    if value >= count:
        raise ValueError(f"{name} must be from 0 to {count - 1}, not {value}.")
