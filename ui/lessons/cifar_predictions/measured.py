"""A few images of two or three classes, measured, and placed by two of the measurements."""

from dataclasses import dataclass

import numpy as np

from engine import KNearestNeighbors
from engine.geometry import standardizing_factors
from engine.measurements import Measurer, first_of_each_class
from sources import ImageSet
from ui.widgets.board import encode_pictures

TESTED_PER_CLASS = 100


@dataclass(frozen=True, eq=False)
class Measured:
    rows: np.ndarray  # of the training set
    pictures: str
    measurer: Measurer
    train: dict[str, np.ndarray]
    test_numbers: np.ndarray
    test: dict[str, np.ndarray]  # empty if these classes have no test images


def measure_classes(images: ImageSet, classes: tuple[int, ...], count: int) -> Measured:
    rows = first_of_each_class(images.train_labels, classes, count)
    numbers = first_of_each_class(images.test_labels, classes, TESTED_PER_CLASS)
    shown = images.train_images[rows]
    measurer = Measurer.for_images(shown)
    test = measurer.measure(images.test_images[numbers]) if len(numbers) else {}
    return Measured(rows, encode_pictures(shown), measurer, measurer.measure(shown), numbers, test)


class Placed:
    """Each axis is in standard deviations, so that neither measurement outweighs the other."""

    def __init__(self, images: ImageSet, measured: Measured, axes: tuple[str, str]) -> None:
        self.measured, self.axes = measured, axes
        self.factors = standardizing_factors(self.columns(measured.train))
        self.xy, self.labels = self.place(measured.train), images.train_labels[measured.rows]
        self._truth = images.test_labels[measured.test_numbers]

    def columns(self, measurements: dict[str, np.ndarray]) -> np.ndarray:
        return np.column_stack([measurements[name] for name in self.axes])

    def place(self, measurements: dict[str, np.ndarray]) -> np.ndarray:
        return self.columns(measurements) * self.factors

    def knn(self, k: int) -> KNearestNeighbors:
        return KNearestNeighbors(k).train(self.xy, self.labels)

    def right_answers(self, k: int) -> np.ndarray:
        """For each of measured.test_numbers."""
        if not self.measured.test:
            return np.zeros(0, bool)
        return self.knn(k).predict(self.place(self.measured.test)) == self._truth
