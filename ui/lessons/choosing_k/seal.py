"""The seal on the test score, and the count of how often it was broken."""

from zlib import crc32

from pydantic import Field

from ui.lessons.choosing_k.split_board import BOARD
from ui.runtime.records import Record
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet

SAMPLE_SETTINGS = [f"{BOARD}.{name}" for name in ("dataset", "size", "noise", "classes", "seed")]


class Seal(Record):
    """Checksums of the sample that was peeked at and of the classifier last committed to, and the count."""

    name, lasts = "seal", "scene"
    sample: float = 0
    classifier: float = 0
    peeks: int = Field(0, ge=0, le=10**6)


def offer_seal(stage: Stage, points: PointSet, k: int, metric: str) -> tuple[bool, int]:
    """Whether the score is open, and the count. Any change to the classifier closes the seal again."""
    sample = _fingerprint([value for value in map(stage.value, SAMPLE_SETTINGS) if value is not None])
    classifier = _fingerprint(points.xy.tolist(), points.labels.tolist(), k, metric)
    seal, looks = stage.recall(Seal), stage.cached("looks", None, dict[int, int])  # Undo cannot unsee a score
    peeks = max(seal.peeks if seal.sample == sample else 0, looks.get(sample, 0))
    is_open = peeks > 0 and seal.classifier == classifier

    if stage.pressed("commit") or stage.stored("commit") is True:  # the setting is how a scene commits
        peeks, is_open = peeks + (not is_open), True
        looks[sample] = peeks
        stage.set("commit", False)
        stage.remember(Seal(sample=sample, classifier=classifier, peeks=peeks))
    label = "Peek again" if peeks else "Commit and test"
    help = "Open the test score for this k. Every look is counted."
    stage.button("commit", label, primary=not peeks, disabled=is_open, help=help)
    return is_open, peeks


def _fingerprint(*things: object) -> int:
    return crc32(repr(things).encode())
