"""An image set from a zip with a folder for each class."""

from collections.abc import Iterable
from contextlib import suppress
from zipfile import ZipFile, ZipInfo

import numpy as np

from ..progress import OnProgress, ignore_progress
from .image_set import ImageSet
from .photos import PhotoError, count_pixels, read_photo
from .zip_layout import Place, place_images
from .zip_members import image_members, open_zip, read_member

MAX_CLASSES = 10
MAX_TOTAL_PIXELS = 3 * 10**9  # more than 200 MB of photos hold; blank pictures pack far smaller
TEST_SHARE = 0.2


def read_image_zip(
    raw: bytes, name: str, on_progress: OnProgress = ignore_progress
) -> tuple[ImageSet, list[tuple[str, str]]]:
    """The image set, and a (path, reason) for each image that was left out. Progress is in images."""
    archive = open_zip(raw)
    members = image_members(archive)
    places = place_images(list(members))
    class_names = _class_names(places.values())
    _check_total_pixels(archive, [members[path] for path in places])

    images, left_out = {}, []
    for done, (path, member) in enumerate(members.items(), start=1):
        if path not in places:
            left_out.append((path, "This file is not in a class folder."))
        else:
            try:
                images[path] = read_photo(read_member(archive, member))
            except PhotoError as error:
                left_out.append((path, str(error)))
        on_progress(done, len(members))

    numbers = {_class_key(class_name): number for number, class_name in enumerate(class_names)}
    labels = np.array([numbers[_class_key(places[path].class_name)] for path in images], np.int64)
    if any(place.is_test for place in places.values()):
        is_test = np.array([places[path].is_test for path in images], bool)
    else:
        is_test = _hold_out(labels)
    _check_both_splits(class_names, labels, is_test, left_out)

    pixels = np.stack(list(images.values()))
    train, test = (_mixed(np.flatnonzero(split), labels) for split in (~is_test, is_test))
    return ImageSet(name, class_names, pixels[train], labels[train], pixels[test], labels[test]), left_out


def _class_key(class_name: str) -> str:
    """train/Cat and test/cat are one class."""
    return class_name.strip().casefold()


def _class_names(places: Iterable[Place]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for place in sorted(places, key=lambda place: place.is_test):
        names.setdefault(_class_key(place.class_name), place.class_name.strip())
    if not 2 <= len(names) <= MAX_CLASSES:
        found = f" ({', '.join(list(names.values())[: MAX_CLASSES + 1])})" if names else ""
        raise ValueError(
            f"The zip needs 2 to {MAX_CLASSES} folders of images, one for each class, "
            f"as in cats/1.jpg and dogs/1.jpg. It has {len(names):,}{found}."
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
    class_names: tuple[str, ...], labels: np.ndarray, is_test: np.ndarray, left_out: list[tuple[str, str]]
) -> None:
    for label, class_name in enumerate(class_names):
        for split, rows in (("training", ~is_test), ("test", is_test)):
            if label not in labels[rows]:
                example = (
                    f" Left out: {len(left_out):,}, such as {'. '.join(left_out[0])}" if left_out else ""
                )
                raise ValueError(
                    f'The class "{class_name}" has no readable {split} image. '
                    f"Each class needs at least one to train on and another to test on.{example}"
                )


def _mixed(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Shuffled, with one image of each class first, so that even a short prefix holds every class."""
    rows = np.random.default_rng(0).permutation(rows)
    firsts = np.unique(labels[rows], return_index=True)[1]
    return np.concatenate([rows[np.sort(firsts)], np.delete(rows, firsts)])
