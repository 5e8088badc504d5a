"""Bits of picture and wording that the views share."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from sources import ImageSet
from ui.runtime.html import Content, aria, setter, tag
from ui.widgets.markup import marker, on_gray, picture


def test_thumbnail(images: ImageSet, number: int, width: float, chosen: bool = False) -> Markup:
    """Opens that test image in the predict view."""
    label = images.test_labels[number]
    alt = f"Test image {number}: {images.class_names[label]}"
    shown = picture(images.test_images[number], alt, width)
    opens = {"view": "predict", "image": number}
    return setter(".cifar-predictions-thumb", opens, shown, title=alt, aria_pressed=aria(chosen))


def neighbor_thumbnail(
    images: ImageSet, row: int, rank: int, width: float, *caption: Content, chosen: bool = False
) -> Markup:
    """Opens the arithmetic of the neighbor with that rank, counted from 1."""
    label = images.train_labels[row]
    alt = f"Neighbor {rank}: {images.class_names[label]}"
    shown = tag("span.cifar-predictions-badged", picture(images.train_images[row], alt, width), marker(label))
    looks = {"title": f"{alt}. Click for the arithmetic.", "style": f"width:{width}em"}
    opens = {"view": "arithmetic", "neighbor": rank}
    return setter(".cifar-predictions-thumb", opens, shown, caption, aria_pressed=aria(chosen), **looks)


def patch_numbers(values: np.ndarray, grays: np.ndarray) -> Markup:
    """4 × 4 values, each on the gray of its pixel."""
    pairs = zip(values.flat, grays.flat, strict=True)
    cells = [tag("span", f"{value}", style=on_gray(gray)) for value, gray in pairs]
    return tag(".cifar-predictions-numbers", cells)


def outcome(answer: int, truth: int | None) -> Markup | None:
    word = "right" if answer == truth else "wrong"
    return None if truth is None else tag(f"span.cifar-predictions-{word}", word)


def page_of(numbers: Sequence[int], page: int, size: int) -> tuple[int, list[int]]:
    """The page, lowered to the last if it lies past the end, and what is on it."""
    page = min(page, max(len(numbers) - 1, 0) // size)
    return page, list(numbers[page * size : (page + 1) * size])


def pager(setting: str, page: int, more: bool) -> Markup:
    return tag(
        ".cifar-predictions-pager",
        setter("", {setting: page - 1}, "Back", title="The images before these", disabled=page == 0),
        setter("", {setting: page + 1}, "More", title="The next images", disabled=not more),
    )
