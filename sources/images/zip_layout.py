"""Working out from the paths in a zip which class, and which split, each image belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_SPLIT = re.compile(
    r"(.*[ _-])?((?P<train>train(ing)?)|(?P<test>test(ing)?)|(?P<validation>val(id|idation)?))"
    r"([ _-]?(set|data|images))?\d?",
    re.IGNORECASE,
)


class Place(NamedTuple):
    class_name: str
    is_test: bool


class _Image(NamedTuple):
    path: str
    checksum: int
    folders: tuple[str, ...]  # those on its path that have not been accounted for yet


# Images by the first of their folders.
Folders = dict[str, list[_Image]]


def class_key(class_name: str) -> str:
    """train/Cat and test/cat are one class."""
    return class_name.strip().casefold()


def place_images(checksums: Mapping[str, int]) -> dict[str, Place]:
    """Each path's place, given each file's checksum. Paths outside the class folders are left out."""
    top = _unwrapped(_Image(path, crc, tuple(path.split("/")[:-1])) for path, crc in checksums.items())
    if all(map(_has_split_second, _images(top))):
        top = _grouped(_with_split_first(image) for image in _images(top))
    train, test, validation = (_classes_in(top, names) for names in _split_folders(top))
    if not train:
        others = {name: images for name, images in top.items() if not _is_held_out(name, top)}
        train = _training_classes(others, test | validation) or validation or test
    keys = _keys(train)
    # Folders such as test/unknown hold no class.
    test, validation = (
        {name: images for name, images in split.items() if class_key(name) in keys and split is not train}
        for split in (test, validation)
    )
    return {
        image.path: Place(name, is_test)
        for split, is_test in ((train, False), (validation, not test), (test, True))
        for name, images in split.items()
        for image in images
    }


def _split_of(name: str) -> str | None:
    match = _SPLIT.fullmatch(name)
    return match and next(split for split in ("train", "test", "validation") if match[split])


def _split_folders(top: Folders) -> list[list[str]]:
    """The training, test and validation folders. One named "train" with no folders in it is a class."""
    names = [name for name in top if _subfolders(top[name]) and not _is_opposite(name, top)]
    return [[name for name in names if _split_of(name) == split] for split in ("train", "test", "validation")]


def _is_opposite(name: str, top: Folders) -> bool:
    """Beside "invalid", "valid" is a class."""
    return class_key(name) == "valid" and "invalid" in _keys(top)


def _is_held_out(name: str, top: Folders) -> bool:
    """Whether a folder holds test or validation images, with or without labels."""
    if _split_of(name) in (None, "train") or _is_opposite(name, top):
        return False
    if _subfolders(top[name]):
        return True
    # "blood test" is a class, and so is "test" when only "control" is beside it.
    has_prefix = not re.match("test|val", name, re.IGNORECASE)
    return not has_prefix and (len(top) > 2 or "train" in map(_split_of, top))


def _training_classes(folders: Folders, held_out: Folders) -> Folders:
    """Where no folder is named as the training set: rps/ beside rps-test-set/, or the classes themselves."""
    wanted = _keys(held_out)
    sets = [name for name in folders if wanted & _keys(_classes_in(folders, [name]))]
    return _classes_in(folders, sets) or _unwrapped(_images(folders))


def _classes_in(folders: Folders, names: list[str]) -> Folders:
    return _grouped(image for name in names for image in _images(_unwrapped(_inside(folders[name]))))


def _unwrapped(images: Iterable[_Image]) -> Folders:
    """Step into a lone folder for as long as there are folders within it."""
    folders = _without_copies(_grouped(images))
    if len(folders) == 1 and (inner := _inside(_images(folders))):
        return _unwrapped(inner)
    return folders


def _without_copies(folders: Folders) -> Folders:
    """A copy holds folders named like those beside it, or mostly the files of a larger folder."""
    keys, seen, kept = _keys(folders), set[int](), {}
    # Classes 0 and 1 that each hold folders 0 and 1 are not copies of each other.
    originals = _keys(name for name, images in folders.items() if not _subfolders(images) & keys)
    for name, images in sorted(folders.items(), key=lambda folder: (-len(folder[1]), len(folder[0]))):
        if not _split_of(name):
            repeats_files = 2 * sum(image.checksum in seen for image in images) > len(images)
            if repeats_files or _subfolders(images) & originals:
                continue
            seen.update(image.checksum for image in images)
        kept[name] = images
    return kept


def _has_split_second(image: _Image) -> bool:
    return [bool(_split_of(name)) for name in image.folders[:2]] == [False, True]


def _with_split_first(image: _Image) -> _Image:
    """cats/test/1.jpg means test/cats/1.jpg."""
    return image._replace(folders=(image.folders[1], image.folders[0]))


def _grouped(images: Iterable[_Image]) -> Folders:
    folders = defaultdict(list)
    for image in images:
        if image.folders:
            folders[image.folders[0]].append(image)
    return dict(folders)


def _images(folders: Folders) -> list[_Image]:
    return [image for images in folders.values() for image in images]


def _inside(images: list[_Image]) -> list[_Image]:
    return [image._replace(folders=image.folders[1:]) for image in images if image.folders[1:]]


def _subfolders(images: list[_Image]) -> set[str]:
    return _keys(name for image in images for name in image.folders[1:])


def _keys(names: Iterable[str]) -> set[str]:
    return set(map(class_key, names))
