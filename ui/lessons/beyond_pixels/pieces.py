"""What the views share: the shipped network, and bits of picture and wording."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

from markupsafe import Markup

from sources import ImageSet, shipped_convnet, shipped_convnet_weights
from ui.runtime.html import tag
from ui.runtime.image_library import CIFAR
from ui.runtime.jobs import Job
from ui.widgets.image_choice import class_called, opening_candidates
from ui.widgets.markup import class_name

T = TypeVar("T")

convnet = cache(shipped_convnet)


def in_turn(jobs: Iterator[Job[T]]) -> list[Job[T]]:
    """Up to the first that is still running. The later ones are not started, so results come one by one."""
    started = []
    for job in jobs:
        started.append(job)
        if not job.done:
            break
    return started


def training_note(images: ImageSet, network: str = "The network") -> str:
    saved = shipped_convnet_weights()
    learned = f"{network} was trained beforehand on {saved.figures['train_count']:,} {saved.trained_on}"
    return f"{learned} training images{'' if images.origin == CIFAR else ', never on these pictures'}."


def example_of(images: ImageSet, place: int, *names: str) -> int:
    """The test image at that place among those of a class, or the last of them."""
    return int(opening_candidates(images, class_called(images, *names))[: place + 1][-1])


def answer(label: int, truth: int | None, names: Sequence[str]) -> Markup:
    """A class, marked as right or wrong if the truth is known."""
    verdict = "" if truth is None else ".right" if label == truth else ".wrong"
    return tag(f"span.answer{verdict}", class_name(label, names))


def meter(share: float) -> Markup:
    return tag(".meter", tag("", style=f"width:{share:.1%}"))


def unknown() -> Markup:
    """In place of a result that is still to come."""
    return tag(".unknown", "?")
