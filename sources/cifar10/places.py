"""Finding CIFAR-10 on this computer."""

import os
import zlib
from pathlib import Path

from .files import ARCHIVE_NAME, FOLDER_NAME, best_copy, other_version


def cache_folder() -> Path:
    """Where downloads go."""
    from platformdirs import user_cache_path  # here, so that `import sources` needs only numpy

    return _path_setting("CLASSIFIER_LAB_CACHE") or user_cache_path("classifier-lab", appauthor=False)


def stand_in_marker() -> Path | None:
    """A file that a download leaves to say that the cache stands in for this very CIFAR10_DIR."""
    chosen = _path_setting("CIFAR10_DIR")
    return chosen and cache_folder() / f"stands-in-for-{zlib.crc32(bytes(chosen)):08x}"


def find_cifar10() -> Path | None:
    """The first folder or archive that looks like CIFAR-10. Cheap: only loading checks the content."""
    chosen, marker = _path_setting("CIFAR10_DIR"), stand_in_marker()
    if chosen is None or marker is None:
        places = [cache_folder(), *_places_of_other_programs()]
    else:
        places = [cache_folder(), chosen] if os.access(marker, os.F_OK) else [chosen]
    return best_copy(places)


def cifar10_dir_problem() -> str | None:
    """A sentence to show when CIFAR10_DIR is set and does not lead to CIFAR-10."""
    chosen = _path_setting("CIFAR10_DIR")
    if chosen is None or find_cifar10():
        return None
    return f"CIFAR10_DIR is set to the wrong place. {not_cifar10(chosen)} Correct it, or download a copy."


def not_cifar10(path: Path) -> str:
    if version := other_version(path):
        return f"{path} holds {version}. This app reads the Python version of CIFAR-10, {ARCHIVE_NAME}."
    fault = "is not CIFAR-10" if os.access(path, os.F_OK) else "does not exist"
    return f"{path} {fault}: expected a complete {FOLDER_NAME} folder, its parent folder or {ARCHIVE_NAME}."


def _places_of_other_programs() -> list[Path]:
    """Where torchvision and Keras leave the copies that they download."""
    keras_homes = filter(None, [_path_setting("KERAS_HOME"), absolute("~/.keras")])
    folders = ("datasets", f"datasets/{FOLDER_NAME}-target")
    return [absolute("data"), *(home / folder for home in keras_homes for folder in folders)]


def _path_setting(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return absolute(value) if value else None


def absolute(path: str | os.PathLike[str]) -> Path:
    # Unlike Path.expanduser, this does not raise for an account with no home folder.
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
