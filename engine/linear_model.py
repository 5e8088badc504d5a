"""f(x) = W(x - mean) + b with its numbers fixed: what training produces and a weights file holds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_numbers
from .losses import linear_scores
from .scoring import ScoringModel

CHUNK_VALUES = 400_000  # converted to float at a time, so memory stays small however many examples come


@dataclass(frozen=True, eq=False)
class LinearModel(ScoringModel):
    """Weights are in the examples' own units. Every array is a read-only copy."""

    weights: np.ndarray  # (classes, D)
    bias: np.ndarray  # (classes,): the scores of the mean example
    mean: np.ndarray  # shaped like one example, with D values
    classes: np.ndarray  # (classes,): the label that each row of weights stands for

    def __post_init__(self) -> None:
        for field in fields(self):
            given = getattr(self, field.name)
            array = (
                np.array(given) if field.name == "classes" else as_numbers(given, field.name).astype(float)
            )
            array.flags.writeable = False
            object.__setattr__(self, field.name, array)
        count = self.classes.size
        shapes = self.weights.shape, self.bias.shape, self.classes.shape
        if count == 0 or self.mean.size == 0 or shapes != ((count, self.mean.size), (count,), (count,)):
            raise ValueError(
                f"{count} classes and examples of {self.mean.size} values need weights of shape "
                f"{(count, self.mean.size)} and a bias of shape {(count,)}, not {shapes[0]} and {shapes[1]}."
            )

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        names = [field.name for field in fields(cls)]
        if missing := [name for name in names if name not in arrays]:
            raise ValueError(f"A linear model needs the arrays {', '.join(names)}; {missing[0]} is missing.")
        return cls(*(arrays[name] for name in names))

    @property
    def bias_at_origin(self) -> np.ndarray:
        """The b of plain Wx + b, with the mean folded in: what a line on the board is drawn from."""
        return self.bias - self.weights @ self.mean.ravel()

    def scores(self, Q: ArrayLike) -> np.ndarray:
        """(len(Q), classes)."""
        rows, mean = self._rows(Q), self.mean.ravel()
        chunks = np.array_split(rows, 1 + rows.size // CHUNK_VALUES)
        return np.concatenate([linear_scores(self.weights, chunk - mean, self.bias) for chunk in chunks])

    def templates(self) -> np.ndarray:
        """Each row of weights shaped like an example, as uint8: mid-gray is 0, brighter is positive."""
        reach = np.quantile(np.abs(self.weights), 0.995, axis=1, keepdims=True)  # strays would dim the rest
        shades = 127.5 * (1 + self.weights / np.where(reach > 0, reach, 1))
        return shades.clip(0, 255).round().astype(np.uint8).reshape(-1, *self.mean.shape)

    def contributions(self, image: ArrayLike) -> np.ndarray:
        """(classes, height, width): what each pixel adds to each score. A map's sum + bias is the score.

        For a row of a table, the result is (classes, D).
        """
        products = self.weights * (self._rows(np.asarray(image)[None]) - self.mean.ravel())
        products = products.reshape(-1, *self.mean.shape)
        return products.sum(axis=-1) if self.mean.ndim == 3 else products

    def _rows(self, Q: ArrayLike) -> np.ndarray:
        queries = as_numbers(Q, "Q")
        if queries.ndim == 0 or math.prod(queries.shape[1:]) != self.mean.size:
            raise ValueError(
                f"Training examples had shape {self.mean.shape} ({self.mean.size:,} values), "
                f"but these have shape {queries.shape[1:]}. To score a single example, pass [example]."
            )
        return queries.reshape(-1, self.mean.size)
