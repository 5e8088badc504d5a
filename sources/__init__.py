"""Data coming in. Imports here are relative, so the installed package is a library too."""

from .cifar10 import cifar10_dir_problem, find_cifar10, load_cifar10
from .generated import facing_images, generated_images
from .image_set import ImageSet
from .weights import shipped_weights

__all__ = [
    "ImageSet",
    "cifar10_dir_problem",
    "facing_images",
    "find_cifar10",
    "generated_images",
    "load_cifar10",
    "shipped_weights",
]
