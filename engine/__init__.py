"""The mathematics of the lecture, in numpy alone."""

from .knn import KNearestNeighbors
from .regions import knn_regions

__all__ = ["KNearestNeighbors", "knn_regions"]
