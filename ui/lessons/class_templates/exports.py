"""Templates as a slide, and weights as a file."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine import LinearModel
from sources.weights import SavedWeights, write_weights
from ui.runtime.stage import Stage
from ui.widgets.markup import png_address


def offer_slide(stage: Stage, templates: np.ndarray, names: Sequence[str], caption: str) -> None:
    words = {"label": "Templates (PNG)", "file": "templates.png", "names": list(names), "caption": caption}
    stage.export_slide(lambda: {**words, "pictures": list(map(png_address, templates))})


def offer_weights(
    stage: Stage, model: LinearModel, names: Sequence[str], figures: Mapping[str, float]
) -> None:
    """names has one entry for each row of weights."""
    saved = SavedWeights(model.to_arrays(), tuple(names), figures)
    stage.export("Weights (.npz)", "weights.npz", lambda: write_weights(saved))
