"""An image whose rows leave it one by one, and line up as its list of numbers."""

import numpy as np
from markupsafe import Markup

from ui.runtime.html import Content, tag
from ui.widgets.markup import picture, png_address

WRITTEN_FIRST = 2  # pixels whose numbers are written out, besides the last


def unrolled(pixels: np.ndarray, title: str, *beside: Content) -> Markup:
    rows = [tag("span", style=f"--row:{row}") for row in range(len(pixels))]
    # Under another name it is a new element, so the rows move again for each image.
    ribbon = tag(
        ".ribbon", rows, style=f"--image:url({png_address(pixels)})", data_name=title, aria_hidden="true"
    )
    flat = pixels.reshape(-1, 3)
    left_out = tag("span.muted", f"… {flat[WRITTEN_FIRST:-1].size:,} more …")
    numbers = tag(".numbers", map(_pixel, flat[:WRITTEN_FIRST]), left_out, _pixel(flat[-1]))
    return tag(".cifar-predictions-unrolled", picture(pixels, title, 7), tag("", beside), ribbon, numbers)


def _pixel(color: np.ndarray) -> Markup:
    values = ", ".join(map(str, color))
    return tag("span.pixel", values, style=f"border-color:rgb({values})", title="Red, green and blue")
