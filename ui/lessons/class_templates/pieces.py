"""Bits of picture and wording that the views share."""

from collections.abc import Iterable, Sequence

import numpy as np
from markupsafe import Markup

from ui.runtime.html import Content, bold, sentence, tag
from ui.widgets.markup import class_name, picture


def clearly_above(accuracy: float, other: float, tested: int) -> bool:
    """Whether a gap is worth a remark: large, and over two standard errors on that many images."""
    return accuracy - other > max(0.15, tested**-0.5)


def tile(pixels: np.ndarray, alt: str, width: float, *captions: Content) -> Markup:
    """A picture over lines of text, which are cut to its width."""
    lines = [tag(".caption", caption) for caption in captions]
    return tag(".tile", picture(pixels, alt, width), lines, style=f"width:{width}em")


def template_tiles(
    templates: np.ndarray, labels: Iterable[int], names: Sequence[str], width: float
) -> list[Markup]:
    return [
        tile(template, f"The template for {names[label]}", width, bold(class_name(label, names)))
        for template, label in zip(templates, labels, strict=True)
    ]


def template_tile(templates: np.ndarray, label: int, names: Sequence[str], width: float) -> Markup:
    alt = f"The template for {names[label]}"
    return tile(templates[label], alt, width, bold("Template"), class_name(label, names))


def unknown(width: float, symbol: str = "?") -> Markup:
    """In place of a picture that is still to come."""
    return tag(".unknown", tag("span", symbol), style=f"width:{width}em")


def swatch(color: str) -> Markup:
    return tag("span.swatch", style=f"background:{color}")


def heading(words: str) -> Markup:
    return tag(".heading", sentence(words))


def sheet(*tiles: Content) -> Markup:
    """Tiles in as many rows as they need."""
    return tag(".sheet", tiles)


def sign(symbol: str) -> Markup:
    """An operator or an arrow between two pictures."""
    return tag(".sign", symbol)
