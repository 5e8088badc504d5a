"""Templates as a slide, and weights as a file."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from engine import LinearModel
from sources.weights import SavedWeights, write_weights
from ui.markup import png_bytes
from ui.stage import Stage

SLIDE = WIDTH, HEIGHT = 2560, 1440
COLUMNS = 5
SIDE, GAP, NAME_HEIGHT = 448, 48, 130  # 14 pixels of the slide for each of a template's


def offer_slide(stage: Stage, templates: np.ndarray, names: Sequence[str], caption: str) -> None:
    stage.export("Templates (PNG)", "templates.png", lambda: slide(templates, names, caption))


def offer_weights(
    stage: Stage, model: LinearModel, names: Sequence[str], figures: Mapping[str, float]
) -> None:
    """names has one entry for each row of weights."""
    saved = SavedWeights(model.to_arrays(), tuple(names), figures)
    stage.export("Weights (.npz)", "weights.npz", lambda: write_weights(saved))


def slide(templates: np.ndarray, names: Sequence[str], caption: str) -> bytes:
    sheet = Image.new("RGB", SLIDE, "white")
    pen, large, small = ImageDraw.Draw(sheet), _font(64), _font(44)
    columns, rows = min(len(names), COLUMNS), math.ceil(len(names) / COLUMNS)
    for position, (template, name) in enumerate(zip(templates, names, strict=True)):
        row, column = divmod(position, COLUMNS)
        left = (WIDTH + GAP - columns * (SIDE + GAP)) // 2 + column * (SIDE + GAP)
        top = (HEIGHT - rows * (SIDE + NAME_HEIGHT)) // 2 + row * (SIDE + NAME_HEIGHT) - GAP // 2
        sheet.paste(Image.fromarray(template).resize((SIDE, SIDE), Image.Resampling.NEAREST), (left, top))
        lines = textwrap.wrap(name, 14 if len(name) <= 14 else 21, max_lines=2, placeholder="...")
        font = large if len(name) <= 14 else small
        pen.text((left + SIDE / 2, top + SIDE + 14), "\n".join(lines), "black", font, "ma", align="center")
    pen.text((WIDTH / 2, HEIGHT - 70), " ".join(caption.split()), "dimgray", small, "mm")
    return png_bytes(np.asarray(sheet))


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The app's own typeface, where Streamlit still ships it. Pillow's has no accented letters."""
    for path in Path(str(files("streamlit"))).glob("static/**/SourceSansVF-Upright*"):
        font = ImageFont.truetype(path, size)
        font.set_variation_by_axes([500])
        return font
    return ImageFont.load_default(size)
