"""The mathematics of the lecture, in numpy alone."""

from .checkpoints import train_with_checkpoints
from .cross_validation import cross_validate
from .descent import DivergedError
from .knn import KNearestNeighbors
from .linear import LinearClassifier
from .linear_model import LinearModel
from .regions import knn_regions

__all__ = [
    "DivergedError",
    "KNearestNeighbors",
    "LinearClassifier",
    "LinearModel",
    "cross_validate",
    "knn_regions",
    "train_with_checkpoints",
]
