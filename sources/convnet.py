"""The convolutional network that ships with the app. docs/formats.md describes its file."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from .weights import FIGURES, SavedWeights, read_weights

if TYPE_CHECKING:
    from engine.networks.convnet import ConvNet

SHIPPED_CONVNET = Path(__file__).with_name("cifar10_convnet.npz")
LAYER_ARRAYS = [f"{kind}_{layer}" for layer in range(4) for kind in ("filters", "bias")]
CONVNET_ARRAYS = (*LAYER_ARRAYS, "weights", "bias", "classes")
CONVNET_FIGURES = (*FIGURES, "knn_k", "knn_validation_accuracy", "knn_test_accuracy")


@cache
def shipped_convnet_weights() -> SavedWeights:
    """With class names, trained_on and all of CONVNET_FIGURES, made by `python -m scripts.train_convnet`."""
    return read_weights(SHIPPED_CONVNET.read_bytes(), CONVNET_ARRAYS, CONVNET_FIGURES)


def shipped_convnet() -> "ConvNet":
    """The network, ready to use. Its labels are positions in CIFAR-10's class names."""
    # The engine lies beside this package: at the top in a checkout, under classifier_lab when installed.
    convnet = import_module(__name__.removesuffix("sources.convnet") + "engine.networks.convnet")
    return convnet.ConvNet.from_arrays(shipped_convnet_weights().arrays)
