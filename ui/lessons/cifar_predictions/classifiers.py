"""The three classifiers that every view compares, and the controls that set them up."""

import time
from dataclasses import dataclass

import numpy as np

from engine.voting import vote
from sources import ImageSet
from ui.lessons.cifar_predictions.neighbor_table import MAX_K, NeighborTable, table_for
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.board_controls import choose_metric, usable_k
from ui.widgets.image_choice import ChosenImage
from ui.widgets.image_sets import choose_images, linear_on, ready_knn, sizes_up_to

NEAREST, KNN, LINEAR = CLASSIFIERS = ("1-nn", "k-nn", "linear")
TRAIN_SIZES = (10, 50, 100, 500, 1000, 2000, 5000, 10_000, 20_000)
TIE_RULES = {"nearest": "The nearest wins", "lowest": "The lowest label wins"}


@dataclass(frozen=True)
class Setup:
    images: ImageSet
    metric: str
    train_size: int
    k: int = 1
    ties: str = "nearest"

    def title(self, classifier: str) -> str:
        return {NEAREST: "1-NN", KNN: f"k-NN, k = {self.k}", LINEAR: "Linear"}[classifier]

    def winner(self, neighbor_classes: np.ndarray) -> int:
        return int(vote(neighbor_classes[None], len(self.images.class_names), self.ties)[0])


@dataclass(frozen=True, eq=False)
class Neighbors:
    """Of one image, nearest first, and enough for any k."""

    rows: np.ndarray
    distances: np.ndarray
    seconds: float


def choose_setup(stage: Stage, voting: bool = True) -> Setup:
    images = choose_images(stage)
    metric = choose_metric(stage, default="l1")
    available = len(images.train_labels)
    size = stage.steps(
        "train-size", "Training images", sizes_up_to(available, TRAIN_SIZES), available,
        help="k-NN searches the first this many. The linear classifier keeps its weights.",
    )  # fmt: skip
    if not voting:
        return Setup(images, metric, size)
    if size < available:
        stage.note(
            "The smaller training set applies to 1-NN and k-NN; the linear classifier is not retrained."
        )
    k = stage.slider("k", "Neighbors k", 1, MAX_K, 5, help="How many nearest images vote (keys + and −)")
    ties = stage.select("ties", "Tied votes", TIE_RULES, help="Which of the tied classes is the answer")
    return Setup(images, metric, size, usable_k(stage, k, size, "training image"), ties)


def ready_table(stage: Stage, setup: Setup) -> NeighborTable:
    return table_for(setup.images, ready_knn(stage, setup.images, setup.metric), setup.train_size)


def keep_searching(stage: Stage, table: NeighborTable, numbers: tuple[int, ...] | range) -> None:
    """Fill the table in the background, for as long as the visitor stays."""
    stage.job(table.fill, numbers)


def neighbors_of(stage: Stage, table: NeighborTable, image: ChosenImage) -> Neighbors:
    """A real, timed search. It is kept until the image or the table changes, so k is free."""
    return stage.cached("search", (table, image.pixels.tobytes()), lambda: _search(table, image))


def _search(table: NeighborTable, image: ChosenImage) -> Neighbors:
    start = time.perf_counter()
    rows, distances = table.knn.neighbors(image.pixels[None], table.depth)
    return Neighbors(rows[0], distances[0], time.perf_counter() - start)


def linear_answers(stage: Stage, images: ImageSet) -> tuple[np.ndarray, float]:
    """For every test image, with the seconds that each took."""
    return stage.result("Running the linear classifier", _run_linear, images)


def _run_linear(images: ImageSet) -> Steps[tuple[np.ndarray, float]]:
    model = linear_on(images)
    start = time.perf_counter()
    answers = model.predict(images.test_images)
    yield 1.0, (answers, (time.perf_counter() - start) / len(answers))
