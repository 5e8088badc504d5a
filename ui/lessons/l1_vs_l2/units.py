"""A change of unit changes the regions, until the features are standardized."""

from dataclasses import replace

import numpy as np

from engine.datasets import make_athletes
from engine.geometry import standardizing_factors
from ui.lessons.l1_vs_l2.board_pair import (
    changed_area,
    explain_share,
    metric_board,
)
from ui.runtime.html import bold
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board_controls import choose_k, choose_metric, offer_tools, usable_k
from ui.widgets.knn_board import too_little_to_classify
from ui.widgets.markup import percent

PER_CENTIMETER = {"m": 0.01, "cm": 1.0, "mm": 10.0}
PER_KILOGRAM = {"kg": 1.0, "lb": 1 / 0.45359237, "g": 1000.0}


def units(stage: Stage) -> None:
    height = stage.choice(
        "height-unit", "Height in", {unit: unit for unit in PER_CENTIMETER}, help="The unit of height"
    )
    weight = stage.choice(
        "weight-unit", "Weight in", {unit: unit for unit in PER_KILOGRAM}, help="The unit of weight"
    )
    standardized = stage.toggle(
        "standardize", "Standardize", help="Divide each feature by its standard deviation"
    )
    k, metric = choose_k(stage, default=1), choose_metric(stage)
    points = stage.points("athletes", _athletes)
    offer_tools(stage, points)
    k = usable_k(stage, k, len(points))
    stage.note("The athletes are made up.")

    unit_factors = PER_CENTIMETER[height], PER_KILOGRAM[weight]
    transform = np.diag(standardizing_factors(points.xy) if standardized else unit_factors)
    usual, chosen = (
        metric_board(stage, points, k, metric),
        metric_board(stage, points, k, metric, transform),
    )
    marked, share = changed_area(usual.regions, chosen.regions)
    wording = f"{height} and {weight}"
    stage.show(
        replace(usual, title=bold("Measured in cm and kg")),
        replace(
            chosen, marked=marked, title=bold(f"Measured in {wording}", ", standardized" * standardized),
            axis_names=(f"height ({height})", f"weight ({weight})"), axis_factors=unit_factors,
        ),
    )  # fmt: skip
    height_spread, weight_spread = unit_factors / standardizing_factors(points.xy)
    louder, quieter = ("height", "weight") if height_spread > weight_spread else ("weight", "height")
    ratio = max(height_spread, weight_spread) / min(height_spread, weight_spread)
    if sentence := too_little_to_classify(points):
        stage.takeaway(sentence)
    elif standardized:
        stage.takeaway(
            "Standardized, both features count equally, and no choice of unit changes the picture. "
            "It differs from cm and kg on ", bold(percent(share)), " of the board.",
        )  # fmt: skip
    elif not share:
        stage.takeaway(f"In {wording}, the regions are the same on both boards. Switch a unit.")
    else:
        stage.takeaway(
            f"In {wording}, {louder} varies ", bold(f"{ratio:,.{1 if ratio < 10 else 0}f} times"),
            f" as much as {quieter}, and ", bold(percent(share)), " of the board changes class.",
        )  # fmt: skip
    explain_share(stage, points, [(k, metric, None), (k, metric, transform)], share)


def _athletes() -> PointSet:
    sports = ("runner", "rugby", "basketball")
    return PointSet(*make_athletes(), sports, ("height (cm)", "weight (kg)"), bounds=(120, 240, 35, 125))
