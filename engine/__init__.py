"""The mathematics of the lecture, in numpy alone. Read it in this order:

1. plain: nearest neighbor, k-NN and its regions, as on the slides.
2. distances, voting, knn, regions, cross_validation: the same for real use. Skip fast/, which is only speed.
3. losses, plain_descent, linear, hidden_layer: the linear classifier, its training, and one more layer.
4. features, networks/: better descriptions of an image than its pixels, designed and learned.
"""

from .checkpoints import train_with_checkpoints
from .cross_validation import cross_validate
from .descent import DivergedError
from .features import color_features, edge_features
from .knn import KNearestNeighbors
from .linear import LinearClassifier
from .linear_model import LinearModel
from .networks.two_layer import TwoLayerNetwork
from .regions import knn_regions

__all__ = [
    "DivergedError",
    "KNearestNeighbors",
    "LinearClassifier",
    "LinearModel",
    "TwoLayerNetwork",
    "color_features",
    "cross_validate",
    "edge_features",
    "knn_regions",
    "train_with_checkpoints",
]
