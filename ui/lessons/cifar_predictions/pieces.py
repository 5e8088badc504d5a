"""Bits of picture and wording that the views share."""

from collections.abc import Sequence

from markupsafe import Markup

from sources import ImageSet
from ui.runtime.html import Content, aria, setter, tag
from ui.widgets.markup import marker, picture


def distance_text(distance: float) -> str:
    return f"{distance:,.0f}"


def duration(seconds: float) -> str:
    milliseconds = 1000 * seconds
    return f"{milliseconds:,.0f} ms" if milliseconds >= 10 else f"{max(milliseconds, 0.001):.2g} ms"


def test_thumbnail(images: ImageSet, number: int, width: float, chosen: bool = False) -> Markup:
    """Opens that test image in the predict view."""
    label = images.test_labels[number]
    alt = f"Test image {number}: {images.class_names[label]}"
    shown = picture(images.test_images[number], alt, width)
    return setter(
        ".predictions-thumb",
        {"view": "predict", "image": number},
        shown,
        title=alt,
        aria_pressed=aria(chosen),
    )


def neighbor_thumbnail(
    images: ImageSet, row: int, rank: int, width: float, *caption: Content, chosen: bool = False
) -> Markup:
    """Opens the arithmetic of the neighbor with that rank, counted from 1."""
    label = images.train_labels[row]
    alt = f"Neighbor {rank}: {images.class_names[label]}"
    shown = tag("span.predictions-badged", picture(images.train_images[row], alt, width), marker(label))
    return setter(
        ".predictions-thumb", {"view": "arithmetic", "neighbor": rank}, shown, caption,
        title=f"{alt}. Click for the arithmetic.", aria_pressed=aria(chosen), style=f"width:{width}em",
    )  # fmt: skip


def page_of(numbers: Sequence[int], page: int, size: int) -> tuple[int, list[int]]:
    """The page, lowered to the last if it lies past the end, and what is on it."""
    page = min(page, max(len(numbers) - 1, 0) // size)
    return page, list(numbers[page * size : (page + 1) * size])


def pager(setting: str, page: int, more: bool) -> Markup:
    return tag(
        ".predictions-pager",
        setter("", {setting: page - 1}, "Back", title="The images before these", disabled=page == 0),
        setter("", {setting: page + 1}, "More", title="The next images", disabled=not more),
    )
