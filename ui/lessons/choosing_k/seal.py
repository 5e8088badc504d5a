"""The seal on the test score, and the count of how often it was broken."""

from typing import NamedTuple, Self
from zlib import crc32

from pydantic import Field

from ui.lessons.choosing_k.split_board import BOARD
from ui.runtime.records import Record
from ui.runtime.stage import Stage
from ui.runtime.workspace import OWN_TABLE
from ui.scenes.point_set import PointSet
from ui.widgets.board_controls import TABLE_TITLES

MOST_PEEKS = 999
LOOKS_KEPT = 500
FIRST_FRESH_SEED = 400  # beyond those that scenes use, or that New sample soon reaches
SAMPLE_SETTINGS = [f"{BOARD}.{name}" for name in ("dataset", "size", "noise", "classes", "seed")]


class Seal(Record):
    """Checksums of the sample that was peeked at and of the classifier last committed to, and the count."""

    name, lasts = "seal", "scene"
    sample: float = Field(0, ge=0, le=2**32)
    classifier: float = Field(0, ge=0, le=2**32)
    peeks: int = Field(0, ge=0)


class Looks(Record):
    """The scores that this browser has shown, as (sample, classifier, count so far). Nothing unsees them."""

    name, lasts = "looks", "browser"
    seen: list[tuple[int, int, int]] = Field([], max_length=LOOKS_KEPT)

    def latest(self, sample: int) -> tuple[int, int, int]:
        return next((look for look in reversed(self.seen) if look[0] == sample), (sample, 0, 0))

    def including(self, sample: int, classifier: int, at_least: int = 1) -> Self:
        """To see the same classifier's score again is no new look."""
        *_, before = self.latest(sample)
        is_new = all(look[:2] != (sample, classifier) for look in self.seen)
        count = min(max(before + is_new, at_least), MOST_PEEKS)
        if count == before:
            return self
        return type(self)(seen=[*self.seen, (sample, classifier, count)][-LOOKS_KEPT:])


class Peeks(NamedTuple):
    is_open: bool
    so_far: int
    is_latest: bool


def offer_seal(stage: Stage, points: PointSet, k: int, metric: str) -> Peeks:
    """A commitment opens the score of one classifier. Any change to it closes the seal again."""
    settings = [value for value in map(stage.value, SAMPLE_SETTINGS) if value is not None]
    # Other columns of a table, or other noise on the same draw, are still the same test points.
    is_table = settings[0] in TABLE_TITLES
    drawn_by = [stage.value(name) for name in SAMPLE_SETTINGS if name != f"{BOARD}.noise"]
    sample = _fingerprint(points.class_names if is_table else drawn_by)
    released_sample = _fingerprint([OWN_TABLE] if is_table else settings)  # as version 1 links name it
    classifier = _fingerprint(points.xy.tolist(), points.labels.tolist(), k, metric)
    seal, looks, is_open = stage.recall(Seal), stage.recall(Looks), False
    if seal.peeks and seal.sample in (sample, released_sample):  # a link brings its looks along
        looks = looks.including(sample, int(seal.classifier), at_least=seal.peeks)
        is_open = seal.classifier == classifier
    if stage.pressed("commit") or stage.stored("commit") is True:  # the setting is how a scene commits
        stage.set("commit", False)
        looks, is_open = looks.including(sample, classifier), True
    _, latest, peeks = looks.latest(sample)
    if peeks:
        stage.remember(looks)
    if is_open:
        stage.remember(Seal(sample=sample, classifier=classifier, peeks=peeks))

    label = "Peek again" if peeks else "Commit and test"
    help = "Open the test score for this k. Every look at another classifier is counted."
    stage.button("commit", label, primary=not peeks, disabled=is_open, help=help)
    return Peeks(is_open, peeks, latest == classifier)


def unseen_seed(stage: Stage) -> int:
    """Another one after every look, however often the page is reset."""
    return FIRST_FRESH_SEED + len(stage.recall(Looks).seen)


def _fingerprint(*things: object) -> int:
    return crc32(repr(things).encode())
