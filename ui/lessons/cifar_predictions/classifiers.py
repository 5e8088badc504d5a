"""The three classifiers that every view compares, and the controls that set them up."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.voting import vote
from sources import ImageSet, shipped_weights
from ui.lessons.cifar_predictions.neighbor_table import MAX_K, NeighborTable
from ui.runtime.jobs import in_one_step
from ui.runtime.stage import Stage
from ui.scenes.format import READOUT
from ui.widgets.board_controls import choose_metric, usable_k
from ui.widgets.image_choice import ChosenImage, choose_image
from ui.widgets.image_search import Neighbors, ready_neighbors
from ui.widgets.image_sets import choose_images, linear_on, sizes_up_to

NEAREST, KNN, LINEAR = "1-nn", "k-nn", "linear"
TRAIN_SIZES = (10, 50, 100, 500, 1000, 2000, 5000, 10_000, 20_000)
CLEAR_VOTE = 231  # a test image whose neighbors mostly agree, in CIFAR-10, its first 5,000 and the drawings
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

    def answers(self, table: NeighborTable, k: int) -> np.ndarray:
        return vote(table.classes[:, :k].astype(int), len(self.images.class_names), self.ties)


def choose_setup(stage: Stage, voting: bool = True) -> Setup:
    images = choose_images(stage)
    metric = choose_metric(stage, default="l1")
    available = len(images.train_labels)
    sizes = sizes_up_to(available, TRAIN_SIZES)
    help = "k-NN searches the first this many. The linear classifier keeps its weights."
    size = stage.steps("train-size", "Training images", sizes, available, help=help)
    if not voting:
        return Setup(images, metric, size)
    k = stage.slider("k", "Neighbors k", 1, MAX_K, 5, help="How many nearest images vote (keys + and −)")
    ties = stage.select("ties", "Tied votes", TIE_RULES, help="Which of the tied classes is the answer")
    return Setup(images, metric, size, usable_k(stage, k, size, "training image"), ties)


def choose_query(stage: Stage, images: ImageSet, among: np.ndarray | None = None) -> ChosenImage:
    """The views open on the same image, so that a click on a neighbor leads to its arithmetic."""
    return choose_image(stage, images, CLEAR_VOTE if len(images.test_labels) > CLEAR_VOTE else 0, among)


def note_training_sizes(stage: Stage, setup: Setup, shipped: bool) -> None:
    """The linear classifier is never retrained, so it may have seen more images than k-NN has."""
    size, learned = setup.train_size, _shipped_train_count() if shipped else len(setup.images.train_labels)
    if size < learned and stage.keeps(READOUT):
        stage.note(f"1-NN and k-NN search {size:,} images; the linear classifier learned from {learned:,}.")


@cache
def _shipped_train_count() -> int:
    return int(shipped_weights().figures["train_count"])


def neighbors_of(stage: Stage, setup: Setup, image: ChosenImage) -> Neighbors:
    """Enough for any k, so that another k needs no search."""
    return ready_neighbors(stage, setup.images, setup.metric, image.pixels, MAX_K, setup.train_size)


def linear_answers(stage: Stage, images: ImageSet) -> np.ndarray:
    """For every test image."""
    return stage.result("Running the linear classifier", in_one_step, _run_linear, images)


def _run_linear(images: ImageSet) -> np.ndarray:
    return linear_on(images).predict(images.test_images)
