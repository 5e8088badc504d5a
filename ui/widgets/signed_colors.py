"""Positive and negative numbers as two colors."""

import numpy as np

from ui.widgets.palette import AMBER, VIOLET

POSITIVE, NEGATIVE = AMBER, VIOLET


def signed_colors(values: np.ndarray) -> np.ndarray:
    """A uint8 color for each value: white at 0, and deeper with its size."""
    depth = np.clip(np.abs(values) / (np.quantile(np.abs(values), 0.98) or 1), 0, 1)[..., None]
    ink = np.where(values[..., None] > 0, *(list(bytes.fromhex(color[1:])) for color in (POSITIVE, NEGATIVE)))
    return (255 + depth * (ink - 255)).round().astype(np.uint8)
