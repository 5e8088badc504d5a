"""Data coming in. Imports here are relative, so the installed package is a library too."""

from .cifar10 import cifar10_dir_problem, find_cifar10, load_cifar10
from .image_set import ImageSet

__all__ = ["ImageSet", "cifar10_dir_problem", "find_cifar10", "load_cifar10"]
