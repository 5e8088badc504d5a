"""A 32x32 picture to paint on. Only the paint is stored, so a link never holds the image under it."""

import base64
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from sources.images.image_set import IMAGE_SIDE
from ui.runtime.html import tag
from ui.runtime.stage import Stage
from ui.widgets.markup import png_address

WHITE = np.full((IMAGE_SIDE, IMAGE_SIDE, 3), 255, np.uint8)


@dataclass(frozen=True, eq=False)
class Pad:
    name: str
    paint: str
    under: np.ndarray
    painted: np.ndarray  # (32, 32) bool
    pixels: np.ndarray  # (32, 32, 3) uint8: the paint on top of the image

    def canvas(self, alt: str, width: float, color: str | None = "#000000", radius: float = 1.5) -> Markup:
        """`width` em wide, in a figure. The color is "#rrggbb", or None to erase; the radius is in pixels."""
        return tag(
            "canvas.pad",
            width=IMAGE_SIDE,
            height=IMAGE_SIDE,
            role="img",
            aria_label=alt,
            data_name=self.name,
            data_paint=self.paint,
            data_color=color,
            data_radius=radius,
            style=f"width:{width}em;background-image:url({png_address(self.under)})",
        )


def read_pad(stage: Stage, name: str, under: np.ndarray = WHITE) -> Pad:
    """The pad as the visitor has left it. To clear it, call stage.wipe(name) first."""
    paint = stage.paint(name)
    layer = np.frombuffer(base64.b64decode(paint) or bytes(IMAGE_SIDE**2 * 4), np.uint8)
    colors, opacity = np.split(layer.reshape(IMAGE_SIDE, IMAGE_SIDE, 4), [3], axis=2)
    pixels = np.rint(under + (colors - under.astype(float)) * opacity / 255).astype(np.uint8)
    return Pad(name, paint, under, opacity[..., 0] > 0, pixels)
