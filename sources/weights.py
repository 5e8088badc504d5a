"""A linear classifier's weights as a .npz file, and the CIFAR-10 weights that ship with the app.

Format version 1 holds these arrays and no pickles:

    format_version  1
    weights         (classes, D) one row for each class, in the examples' own units
    bias            (classes,)
    mean            the mean training example: (32, 32, 3) for images, so that D is 3,072
    classes         (classes,) the label that each row stands for
    class_names     (classes,) the name of each row

and, where they were measured, validation_accuracy and test_accuracy (from 0 to 1) with
validation_count and test_count (on how many images), and train_count (how many it learned from).

With f = np.load(path), the scores of one uint8 image are:

    f["weights"] @ (image - f["mean"]).ravel() + f["bias"]
"""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

FORMAT_VERSION = 1
MODEL_ARRAYS = ("weights", "bias", "mean", "classes")
FIGURES = ("train_count", "validation_accuracy", "validation_count", "test_accuracy", "test_count")
MAX_UNPACKED_BYTES = 20_000_000
SHIPPED_WEIGHTS = Path(__file__).with_name("cifar10_weights.npz")


@dataclass(frozen=True, eq=False)
class SavedWeights:
    arrays: Mapping[str, np.ndarray]  # from LinearModel.to_arrays, and for LinearModel.from_arrays
    class_names: tuple[str, ...]
    figures: Mapping[str, float] = field(default_factory=dict)  # any of FIGURES
    trained_on: str = ""  # the name of the image set, where it is known

    def __post_init__(self) -> None:
        rows = np.size(self.arrays["bias"])
        if len(self.class_names) != rows:
            raise ValueError(f"There are weights for {rows} classes but {len(self.class_names)} class names.")


def write_weights(saved: SavedWeights) -> bytes:
    header = {"format_version": FORMAT_VERSION, "class_names": saved.class_names}
    contents: dict[str, Any] = {**header, **saved.arrays, **saved.figures}
    if saved.trained_on:
        contents["trained_on"] = saved.trained_on
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **contents)
    return buffer.getvalue()


def read_weights(
    raw: bytes, array_names: Sequence[str] = MODEL_ARRAYS, figure_names: Sequence[str] = FIGURES
) -> SavedWeights:
    contents = _unpack(raw)
    version = contents.get("format_version", np.array(FORMAT_VERSION)).tolist()
    if version != FORMAT_VERSION:
        raise ValueError(
            f"This weights file has format version {version!r:.20} and this app reads version "
            f"{FORMAT_VERSION}. Update Classifier Lab to open it."
        )
    if missing := [name for name in ("format_version", "class_names", *array_names) if name not in contents]:
        raise ValueError(f"This .npz file holds no Classifier Lab weights: it lacks {', '.join(missing)}.")
    figures = {name: contents[name] for name in figure_names if name in contents}
    if any(figure.shape != () or figure.dtype.kind not in "iuf" for figure in figures.values()):
        raise ValueError("Each accuracy and count in a weights file must be a single number.")
    return SavedWeights(
        arrays={name: contents[name] for name in array_names},
        class_names=tuple(str(name) for name in contents["class_names"].ravel()),
        figures={name: figure.item() for name, figure in figures.items()},
        trained_on=str(contents.get("trained_on", "")),
    )


def shipped_weights() -> SavedWeights:
    """Softmax weights for CIFAR-10 with all of FIGURES, made by `python -m scripts.train_weights`."""
    return read_weights(SHIPPED_WEIGHTS.read_bytes())


def _unpack(raw: bytes) -> dict[str, np.ndarray]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_UNPACKED_BYTES:
            with np.load(io.BytesIO(raw), allow_pickle=False) as arrays:
                return {name: np.asarray(array) for name, array in arrays.items()}
    except MemoryError as error:
        raise ValueError("There is not enough free memory for the arrays in this file.") from error
    except Exception as error:  # zipfile, zlib and numpy each have their own errors for a damaged file
        raise ValueError(
            "This is not a readable .npz file of plain arrays. Save the weights again."
        ) from error
    raise ValueError(f"This file unpacks to {size:,} bytes; the limit for weights is {MAX_UNPACKED_BYTES:,}.")
