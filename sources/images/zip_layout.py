"""Working out from the paths in a zip which class, and which split, each image belongs to."""

import re
from typing import NamedTuple

_TRAIN = re.compile(r"(.*[ _-])?train(ing)?([ _-]?(set|data|images))?", re.IGNORECASE)
_TEST = re.compile(r"(.*[ _-])?test(ing)?([ _-]?(set|data|images))?", re.IGNORECASE)
_VALIDATION = re.compile(r"(.*[ _-])?val(id|idation)?([ _-]?(set|data|images))?", re.IGNORECASE)

# For each image's path, the folders that have not been accounted for yet.
Folders = dict[str, list[str]]


class Place(NamedTuple):
    class_name: str
    is_test: bool


def place_images(paths: list[str]) -> dict[str, Place]:
    """Each path's place. Paths outside the class folders are left out."""
    folders = _unwrapped({path: path.split("/")[:-1] for path in paths})
    # A split holds class folders. A folder "train" that holds pictures of trains is a class.
    splits = {names[0] for names in folders.values() if len(names) > 1}
    train, test, validation = (set(filter(kind.fullmatch, splits)) for kind in (_TRAIN, _TEST, _VALIDATION))
    if not train:
        return {path: Place(names[0], False) for path, names in folders.items()}
    held_out = test or validation
    return {
        path: Place(names[0], split in held_out)
        for split in sorted(train | test | validation)
        for path, names in _unwrapped(_inside(folders, split)).items()
    }


def _unwrapped(folders: Folders) -> Folders:
    """Step into a lone folder for as long as there are folders within it."""
    folders = {path: names for path, names in folders.items() if names}
    while len(tops := {names[0] for names in folders.values()}) == 1:
        if not (inner := _inside(folders, tops.pop())):
            break
        folders = inner
    return folders


def _inside(folders: Folders, top: str) -> Folders:
    return {path: names[1:] for path, names in folders.items() if names[0] == top and len(names) > 1}
