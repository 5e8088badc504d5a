"""The training images nearest to a picture. The result is small, and the index stays inside the job."""

from typing import NamedTuple

import numpy as np

from sources import ImageSet
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.image_sets import knn_on


class Neighbors(NamedTuple):
    rows: np.ndarray  # nearest first
    distances: np.ndarray


def ready_neighbors(
    stage: Stage, images: ImageSet, metric: str, pixels: np.ndarray, k: int, among: int | None = None
) -> Neighbors:
    """Among all training images, or the first so many."""
    among = among or len(images.train_labels)
    label = f"Searching {among:,} images by the {metric.upper()} distance"
    return stage.result(label, search_one_image, images, metric, pixels.tobytes(), min(k, among), among)


def search_one_image(images: ImageSet, metric: str, pixels: bytes, k: int, among: int) -> Steps[Neighbors]:
    knn = knn_on(images, metric).first(among)
    (rows,), (distances,) = knn.neighbors([np.frombuffer(pixels, np.uint8)], k)
    yield 1.0, Neighbors(rows, distances)
