"""Data coming in. Imports here are relative, so the installed package is a library too."""

from importlib import import_module
from typing import TYPE_CHECKING

from .cifar10.loading import load_cifar10
from .cifar10.places import cifar10_dir_problem, find_cifar10
from .convnet import shipped_convnet, shipped_convnet_weights
from .images.image_set import ImageSet, Photo
from .tables.export import write_csv
from .tables.points import MAX_POINTS, PointTable, read_points
from .weights import shipped_weights

if TYPE_CHECKING:
    from .cifar10.download import download_cifar10
    from .generated import facing_images, generated_images
    from .images.folders import read_image_zip
    from .images.photos import read_photo, read_photo_with_preview

# These bring in an HTTP client or Pillow. The first page should not wait for them, and Pyodide has neither.
_IMPORTED_ON_USE = {
    "download_cifar10": ".cifar10.download",
    "facing_images": ".generated",
    "generated_images": ".generated",
    "read_image_zip": ".images.folders",
    "read_photo": ".images.photos",
    "read_photo_with_preview": ".images.photos",
}

__all__ = [
    "MAX_POINTS",
    "ImageSet",
    "Photo",
    "PointTable",
    "cifar10_dir_problem",
    "download_cifar10",
    "facing_images",
    "find_cifar10",
    "generated_images",
    "load_cifar10",
    "read_image_zip",
    "read_photo",
    "read_photo_with_preview",
    "read_points",
    "shipped_convnet",
    "shipped_convnet_weights",
    "shipped_weights",
    "write_csv",
]


def __getattr__(name: str) -> object:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_IMPORTED_ON_USE[name], __name__), name)
