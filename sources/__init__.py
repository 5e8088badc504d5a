"""Data coming in. Imports here are relative, so the installed package is a library too."""

from importlib import import_module
from typing import TYPE_CHECKING

from .cifar10 import cifar10_dir_problem, find_cifar10, load_cifar10
from .csv_export import write_csv
from .generated import facing_images, generated_images
from .image_set import ImageSet
from .tables import PointTable, read_points
from .weights import shipped_weights

if TYPE_CHECKING:
    from .download import download_cifar10
    from .image_folders import read_image_zip
    from .photos import read_photo, read_photo_with_preview

# These bring in an HTTP client or image decoders, which the first page should not wait for.
_IMPORTED_ON_USE = {
    "download_cifar10": ".download",
    "read_image_zip": ".image_folders",
    "read_photo": ".photos",
    "read_photo_with_preview": ".photos",
}

__all__ = [
    "ImageSet",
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
    "shipped_weights",
    "write_csv",
]


def __getattr__(name: str) -> object:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_IMPORTED_ON_USE[name], __name__), name)
