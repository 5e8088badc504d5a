"""An image set from a zip with a folder for each class."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from zipfile import ZipFile, ZipInfo

import numpy as np

from ..progress import OnProgress, ignore_progress
from .image_set import ImageSet, mixed
from .photos import PhotoError, count_pixels, read_photo
from .zip_layout import Place, class_key, place_images
from .zip_members import image_members, open_zip, read_member
from .zip_names import UNKNOWN_LETTER

MAX_CLASSES = 10
MAX_TOTAL_PIXELS = 3 * 10**9  # more than 200 MB of photos hold; blank pictures pack far smaller
TEST_SHARE = 0.2

# The reason for each path.
LeftOut = dict[str, str]


def read_image_zip(
    raw: bytes, name: str, on_progress: OnProgress = ignore_progress
) -> tuple[ImageSet, list[tuple[str, str]]]:
    """The image set, and a (path, reason) for each image that was left out. Progress is in images."""
    archive = open_zip(raw)
    members = image_members(archive)
    places = place_images({path: member.CRC for path, member in members.items()})
    left_out = _outside_the_classes(members, places)
    class_names = _class_names(places.values(), left_out)
    _check_total_pixels(archive, [members[path] for path in places])

    images = {}
    for done, (path, member) in enumerate(members.items(), start=1):
        if path in places:
            try:
                images[path] = read_photo(read_member(archive, member))
            except PhotoError as error:
                left_out[path] = str(error)
        on_progress(done, len(members))
    left_out |= _repeated(images, places)
    images = {path: image for path, image in images.items() if path not in left_out}

    numbers = {class_key(class_name): number for number, class_name in enumerate(class_names)}
    labels = np.array([numbers[class_key(places[path].class_name)] for path in images], np.int64)
    if any(place.is_test for place in places.values()):
        is_test = np.array([places[path].is_test for path in images], bool)
    else:
        is_test = _hold_out(labels)
    _check_both_splits(class_names, labels, is_test, left_out)

    pixels = np.stack(list(images.values()))
    train, test = (mixed(np.flatnonzero(split), labels) for split in (~is_test, is_test))
    image_set = ImageSet(name, class_names, pixels[train], labels[train], pixels[test], labels[test])
    return image_set, sorted(left_out.items())


def _outside_the_classes(members: dict[str, ZipInfo], places: dict[str, Place]) -> LeftOut:
    originals = {members[path].CRC: path for path in places}
    example = f", such as {min(places).rpartition('/')[0]}/" if places else ""
    return {
        path: f"This is the same image as {originals[member.CRC]}."
        if member.CRC in originals
        else f"This file is not in a class folder{example}."
        for path, member in members.items()
        if path not in places
    }


def _repeated(images: dict[str, np.ndarray], places: dict[str, Place]) -> LeftOut:
    """Each picture counts once, so that none is both trained and tested on. A given test set stays whole."""
    paths_by_pixels = defaultdict(list)
    for path in sorted(images, key=lambda path: (not places[path].is_test, len(path))):
        paths_by_pixels[images[path].tobytes()].append(path)
    reasons: LeftOut = {}
    for first, *copies in paths_by_pixels.values():
        reasons |= dict.fromkeys(copies, f"This is the same image as {first}.")
        for copy in copies:
            if class_key(places[copy].class_name) != class_key(places[first].class_name):
                reasons[first] = f"This is the same image as {copy}, which is in another class."
    return reasons


def _example(left_out: LeftOut) -> str:
    return f" Left out: {len(left_out):,}, such as {'. '.join(min(left_out.items()))}" if left_out else ""


def _class_names(places: Iterable[Place], left_out: LeftOut) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for place in sorted(places, key=lambda place: place.is_test):
        names.setdefault(class_key(place.class_name), place.class_name.strip())
    if any(UNKNOWN_LETTER in name for name in names):
        raise ValueError(
            "The folder names cannot be read: this zip does not say which alphabet they are in. "
            "Rename the folders with the letters A to Z and zip them again, "
            "or save the zip with UTF-8 names (in 7-Zip, type cu=on under Parameters)."
        )
    if not 2 <= len(names) <= MAX_CLASSES:
        found = f" ({', '.join(list(names.values())[: MAX_CLASSES + 1])})" if names else ""
        raise ValueError(
            f"The zip needs 2 to {MAX_CLASSES} folders of images, one for each class, "
            f"as in cats/1.jpg and dogs/1.jpg. It has {len(names):,}{found}.{_example(left_out)}"
        )
    return tuple(names[key] for key in sorted(names))


def _check_total_pixels(archive: ZipFile, members: list[ZipInfo]) -> None:
    total = 0
    for member in members:
        with suppress(PhotoError):  # listed when its turn comes to be read
            total += count_pixels(read_member(archive, member))
        if total > MAX_TOTAL_PIXELS:
            raise ValueError(
                f"The images add up to over the limit of {MAX_TOTAL_PIXELS // 10**6:,} megapixels. "
                "Save them smaller: only 32 × 32 pixels of each are used."
            )


def _hold_out(labels: np.ndarray) -> np.ndarray:
    """Which images to test on: a share of each class, the same every time."""
    random = np.random.default_rng(0)
    is_test = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        is_test[random.choice(rows, max(1, round(TEST_SHARE * len(rows))), replace=False)] = True
    return is_test


def _check_both_splits(
    class_names: tuple[str, ...], labels: np.ndarray, is_test: np.ndarray, left_out: LeftOut
) -> None:
    for label, class_name in enumerate(class_names):
        for split, rows in (("training", ~is_test), ("test", is_test)):
            if label not in labels[rows]:
                in_class = {path: why for path, why in left_out.items() if class_name in path.split("/")}
                raise ValueError(
                    f'The class "{class_name}" has no readable {split} image. '
                    f"Each class needs at least one to train on and another to test on."
                    f"{_example(in_class or left_out)}"
                )
