"""The seal on the test score, and the count of how often it was broken."""

from dataclasses import dataclass
from zlib import crc32

from ui.lessons.choosing_k.split_board import BOARD
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet

MOST_PEEKS = 999


@dataclass(frozen=True)
class Seal:
    is_open: bool
    peeks: int


def offer_seal(stage: Stage, points: PointSet, k: int, metric: str) -> Seal:
    """A commitment opens the score of one classifier. Any change to it closes the seal again.

    The setting "seal" holds which sample was peeked at, the classifier last committed to, and the
    count, so all three survive a reload. A scene commits by setting "commit".
    """
    sample = _fingerprint(
        [value for name, value in stage._shown.values.items() if name.startswith(f"{BOARD}.")]
    )
    classifier = _fingerprint(points.xy.tolist(), points.labels.tolist(), k, metric)
    peeked_at, committed_to, count = stage.vector("seal", [0, 0, 0], 0, 2**32)
    peeks = min(int(count), MOST_PEEKS) if peeked_at == sample else 0  # a new sample, a new test set
    looks = stage.cached("looks", None, dict[int, int])  # Undo cannot unsee a score
    peeks = max(peeks, looks.get(sample, 0))
    is_open = peeks > 0 and int(committed_to) == classifier

    if stage.pressed("commit") or stage.stored("commit") is True:
        peeks, is_open = peeks + (not is_open), True
        looks[sample] = peeks
        stage.set("commit", False)
        stage.set("seal", [float(sample), float(classifier), float(peeks)])
    stage.button(
        "commit", "Peek again" if peeks else "Commit and test", primary=not peeks, disabled=is_open,
        help="Open the test score for this k. Every look is counted.",
    )  # fmt: skip
    return Seal(is_open, peeks)


def _fingerprint(*things: object) -> int:
    return crc32(repr(things).encode())
