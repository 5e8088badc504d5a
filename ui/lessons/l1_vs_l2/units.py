"""A change of unit changes the regions, until the features are standardized."""

from dataclasses import replace

import numpy as np

from engine.datasets import make_athletes
from engine.geometry import standardizing_factors
from ui.lessons.l1_vs_l2.board_pair import Case, compared, explain_share, say
from ui.runtime.html import bold
from ui.runtime.stage import Stage
from ui.scenes.point_set import PointSet
from ui.widgets.board_controls import choose_k, choose_metric, offer_tools, usable_k
from ui.widgets.markup import decimal, percent

PER_CENTIMETER = {"m": 0.01, "cm": 1.0, "mm": 10.0}
PER_KILOGRAM = {"kg": 1.0, "lb": 1 / 0.45359237, "g": 1000.0}


def units(stage: Stage) -> None:
    height, weight = (
        _choose_unit(stage, "height", PER_CENTIMETER),
        _choose_unit(stage, "weight", PER_KILOGRAM),
    )
    help = "Divide each feature by its standard deviation"
    standardized = stage.toggle("standardize", "Standardize", help=help)
    k, metric = choose_k(stage, default=1), choose_metric(stage)
    points = stage.points("athletes", _athletes)
    offer_tools(stage, points)
    k = usable_k(stage, k, len(points))
    stage.disclose("The athletes are made up.")

    unit_factors = PER_CENTIMETER[height], PER_KILOGRAM[weight]
    measured = points.xy * unit_factors
    transform = np.diag(unit_factors * (standardizing_factors(measured) if standardized else np.ones(2)))
    cases: list[Case] = [(k, metric, None), (k, metric, transform)]
    usual, chosen, share = compared(stage, points, *cases)

    wording = f"{height} and {weight}"
    title = bold(f"Measured in {wording}", ", standardized" * standardized)
    axis_names = f"height ({height})", f"weight ({weight})"
    chosen = replace(chosen, title=title, axis_names=axis_names, axis_factors=unit_factors)
    stage.show(replace(usual, title=bold("Measured in cm and kg")), chosen)
    say(stage, points, k, _verdict(wording, measured, standardized, share) if len(points) else "")
    prose = "A unit multiplies one feature’s differences, so it sets how much that feature counts."
    across, up = (f"{decimal(factor, 4)}\\,\\Delta" for factor in transform.diagonal())
    terms = rf"{across}\text{{cm}}", rf"{up}\text{{kg}}"
    formula = "d_1 = |{}| + |{}|" if metric == "l1" else r"d_2 = \sqrt{{({})^2 + ({})^2}}"
    explain_share(stage, points, cases, share, prose, formula.format(*terms))


def _choose_unit(stage: Stage, feature: str, factors: dict[str, float]) -> str:
    options = {unit: unit for unit in factors}
    return stage.choice(f"{feature}-unit", f"{feature.title()} in", options, help=f"The unit of {feature}")


def _verdict(wording: str, measured: np.ndarray, standardized: bool, share: float) -> str:
    area = f"*{percent(share)}* of the board"
    if not np.ptp(measured, axis=0).all():
        return f"One feature is the same for all of these points. In {wording}, {area} changes class."
    if standardized:
        claim = "both features count equally, and no choice of unit changes the picture"
        return f"Standardized, {claim}. It differs from cm and kg on {area}."
    if not share:
        return f"In {wording}, the regions are the same on both boards. Switch a unit."
    spreads = measured.std(axis=0)
    wider, narrower = ("height", "weight") if spreads[0] > spreads[1] else ("weight", "height")
    ratio = spreads.max() / spreads.min()
    times = f"*{ratio:,.{1 if ratio < 10 else 0}f} times*"
    return f"In {wording}, {wider} varies {times} as much as {narrower}, and {area} changes class."


def _athletes() -> PointSet:
    sports = ("runner", "rugby", "basketball")
    return PointSet(*make_athletes(), sports, ("height (cm)", "weight (kg)"), bounds=(120, 240, 35, 125))
