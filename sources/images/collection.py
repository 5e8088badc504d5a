"""Examples that a person collects for a few classes, by camera or by sketching."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from .image_set import IMAGE_SIDE, ImageSet, mixed

FEWEST_CLASSES, MOST_CLASSES = 2, 4
MOST_LETTERS = 24
MOST_FRAMES = 15  # in a recording
MOST_RECORDINGS, MOST_PICTURES = 16, 90  # in a class, so that everything fits a browser's storage
HELD_OUT = slice(1, None, 5)  # of a class's recordings: two suffice, and more leave the earlier ones in place


@dataclass(frozen=True)
class Recording:
    """The frames of one press of the button, or one sketch. Each is 32 x 32 x 3 bytes."""

    frames: tuple[bytes, ...]

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(self.frames[0]).hexdigest()[:16]


@dataclass(frozen=True)
class Taught:
    name: str
    recordings: tuple[Recording, ...] = ()

    @property
    def picture_count(self) -> int:
        return sum(len(recording.frames) for recording in self.recordings)

    @property
    def room(self) -> int:
        """How many frames its next recording may have."""
        return min(MOST_PICTURES - self.picture_count, MOST_FRAMES) * (len(self.recordings) < MOST_RECORDINGS)

    @property
    def held_out(self) -> tuple[Recording, ...]:
        return self.recordings[HELD_OUT]


@dataclass(frozen=True, eq=False)
class Collection:
    """Each change gives a new collection, or a ValueError that says why not."""

    name: str
    classes: tuple[Taught, ...]

    def __post_init__(self) -> None:
        if not FEWEST_CLASSES <= len(self.classes) <= MOST_CLASSES:
            raise ValueError(f"There must be {FEWEST_CLASSES} to {MOST_CLASSES} classes.")
        if not all(0 < len(name) <= MOST_LETTERS for name in self.class_names):
            raise ValueError(f"A class needs a name of 1 to {MOST_LETTERS} letters.")
        if len({name.casefold() for name in self.class_names}) < len(self.classes):
            raise ValueError("Each class needs a name of its own.")

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(taught.name for taught in self.classes)

    # Changes.

    def recorded(self, label: int, frames: list[bytes]) -> Self:
        """A picture counts once, so none is ever on both sides of the test split."""
        taught, known = self.classes[label], {frame for frame, _, _ in self._rows}
        new = tuple(frame for frame in dict.fromkeys(frames) if frame not in known)
        if not taught.room:
            raise ValueError(
                f"“{taught.name}” is full: a class holds {MOST_RECORDINGS} sketches or recordings, "
                f"and {MOST_PICTURES} pictures in all. Remove one first."
            )
        if not new:
            raise ValueError("This very picture is among the examples already.")
        return self._with(label, Taught(taught.name, (*taught.recordings, Recording(new[: taught.room]))))

    def without_recording(self, label: int, key: str) -> Self:
        taught = self.classes[label]
        return self._with(
            label, Taught(taught.name, tuple(one for one in taught.recordings if one.key != key))
        )

    def renamed(self, label: int, name: str) -> Self:
        return self._with(label, replace(self.classes[label], name=" ".join(name.split())))

    def with_another_class(self) -> Self:
        taken = {name.casefold() for name in self.class_names}
        names = (f"class {len(self.classes) + further}" for further in range(1, MOST_CLASSES + 2))
        return self._with(len(self.classes), Taught(next(name for name in names if name not in taken)))

    def without_class(self, label: int) -> Self:
        return self._with(label)

    def emptied(self) -> Self:
        return replace(self, classes=tuple(map(Taught, self.class_names)))

    def _with(self, label: int, *instead: Taught) -> Self:
        return replace(self, classes=(*self.classes[:label], *instead, *self.classes[label + 1 :]))

    # As arrays, with a row for each picture.

    @cached_property
    def _rows(self) -> list[tuple[bytes, int, bool]]:
        return [
            (frame, label, recording in taught.held_out)
            for label, taught in enumerate(self.classes)
            for recording in taught.recordings
            for frame in recording.frames
        ]

    @cached_property
    def images(self) -> np.ndarray:
        return as_images(b"".join(frame for frame, _, _ in self._rows))

    @cached_property
    def labels(self) -> np.ndarray:
        return np.array([label for _, label, _ in self._rows], np.int64)

    @cached_property
    def is_test(self) -> np.ndarray:
        """Whole recordings, since the frames of one are nearly the same picture."""
        return np.array([held_out for _, _, held_out in self._rows], bool)

    @cached_property
    def image_set(self) -> ImageSet | None:
        """None until each class has a recording to train on and another to test on."""
        if not all(taught.held_out for taught in self.classes):
            return None
        images, labels = self.images, self.labels
        train, test = (mixed(np.flatnonzero(split), labels) for split in (~self.is_test, self.is_test))
        return ImageSet(self.name, self.class_names, images[train], labels[train], images[test], labels[test])


def as_images(frames: bytes) -> np.ndarray:
    return np.frombuffer(frames, np.uint8).reshape(-1, IMAGE_SIDE, IMAGE_SIDE, 3)
