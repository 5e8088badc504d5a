"""CIFAR-10's files, read from a folder or an archive and checked against the official copy."""

import gzip
import hashlib
import re
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

FOLDER_NAME = "cifar-10-batches-py"
ARCHIVE_NAME = "cifar-10-python.tar.gz"

# Size and SHA-256, in the order of the images. Checking each file accepts a repacked archive too.
OFFICIAL_FILES = {
    "data_batch_1": (31_035_704, "54636561a3ce25bd3e19253c6b0d8538147b0ae398331ac4a2d86c6d987368cd"),
    "data_batch_2": (31_035_320, "766b2cef9fbc745cf056b3152224f7cf77163b330ea9a15f9392beb8b89bc5a8"),
    "data_batch_3": (31_035_999, "0f00d98ebfb30b3ec0ad19f9756dc2630b89003e10525f5e148445e82aa6a1f9"),
    "data_batch_4": (31_035_696, "3f7bb240661948b8f4d53e36ec720d8306f5668bd0071dcb4e6c947f78e9682b"),
    "data_batch_5": (31_035_623, "d91802434d8376bbaeeadf58a737e3a1b12ac839077e931237e0dcd43adcb154"),
    "test_batch": (31_035_526, "f53d8d457504f7cff4ea9e021afcf0e0ad8e24a91f3fc42091b8adef61157831"),
}

# How the other downloads on CIFAR's page name their folders and files.
_OTHER_VERSIONS = {
    "CIFAR-100": r"cifar-100-(python|binary|matlab)",
    "the binary version of CIFAR-10": r"cifar-10-(batches-bin|binary)|_batch(_\d)?\.bin|batches\.meta\.txt",
    "the Matlab version of CIFAR-10": r"cifar-10-(batches-mat|matlab)|_batch(_\d)?\.mat|batches\.meta\.mat",
}
_READ_ERRORS = (OSError, EOFError, zlib.error, tarfile.TarError)


def best_copy(paths: Iterable[Path]) -> Path | None:
    """The first batch folder or archive that the paths are or hold, passing over those that are cut short."""
    places = (place for path in paths for place in (path / FOLDER_NAME, path, path / ARCHIVE_NAME))
    copies = [place for place in places if _looks_like_a_copy(place)]
    # The last is taken unchecked, so a lone archive is not read here. Loading it reports any damage.
    return next((copy for copy in copies if copy == copies[-1] or _is_whole(copy)), None)


def other_version(path: Path) -> str | None:
    """What a folder or archive is, if it is or holds another of CIFAR's downloads."""
    try:
        if path.is_file():
            with tarfile.open(path) as archive:
                names = [member.name for member in islice(archive, 2)]
        else:
            names = [entry.name for entry in path.iterdir()]
    except _READ_ERRORS:
        return None
    return next((name for name, sign in _OTHER_VERSIONS.items() if re.search(sign, "/".join(names))), None)


def is_intact(copy: Path) -> bool:
    try:
        return all(content for _, content in verified_files(copy))
    except (ValueError, OSError):
        return False


def verified_files(copy: Path) -> Iterator[tuple[str, bytes]]:
    """Each official file's name and content, one at a time. ValueError if any is missing or differs."""
    missing = dict(OFFICIAL_FILES)
    try:
        for name, file in _archive_files(copy) if copy.is_file() else _folder_files(copy):
            if name in missing:
                size, checksum = missing.pop(name)
                content = file.read(size + 1)
                if hashlib.sha256(content).hexdigest() != checksum:
                    raise ValueError(f"{name} differs from the official file")
                yield name, content
                if not missing:
                    return
    except (tarfile.TarError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError("it is not a complete .tar.gz archive") from error
    raise ValueError(f"{next(iter(missing))} is missing")


def _looks_like_a_copy(place: Path) -> bool:
    try:
        if place.is_file():
            return tarfile.is_tarfile(place) and not other_version(place)
        return all((place / name).is_file() for name in OFFICIAL_FILES)
    except _READ_ERRORS:
        return False


def _is_whole(copy: Path) -> bool:
    if copy.is_file():
        return _is_intact_archive(copy, copy.stat().st_size, copy.stat().st_mtime_ns)
    return all((copy / name).stat().st_size == size for name, (size, _) in OFFICIAL_FILES.items())


@lru_cache
def _is_intact_archive(archive: Path, size: int, changed: int) -> bool:
    """Reading it takes seconds, so the answer is kept for as long as its size and date stay the same."""
    return is_intact(archive)


def _folder_files(folder: Path) -> Iterator[tuple[str, IO[bytes]]]:
    for name in OFFICIAL_FILES:
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                yield name, file


def _archive_files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield PurePosixPath(member.name).name, file
