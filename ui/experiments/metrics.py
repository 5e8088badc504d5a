"""L1 vs L2: two ways to measure, and what each makes of the same points."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.datasets import make_athletes
from engine.distances import DISTANCES, l1_distance, l2_distance
from engine.geometry import ball, disagreement, path_length, rotated_axes, staircase, standardizing_factors
from engine.plain import plain_neighbors
from ui.board import Board, Handle, Look, line, text
from ui.board_controls import choose_k, choose_metric, choose_points, offer_tools, usable_k
from ui.experiments.neighbors import distance_formula
from ui.knn_board import describe, regions_in_python, regions_of, too_little_to_classify
from ui.markup import Content, bold, class_name, html, percent, stat, tag
from ui.palette import METRIC_COLORS, SLATE
from ui.point_set import PointSet
from ui.stage import Stage

L1_COLOR, L2_COLOR = METRIC_COLORS["l1"], METRIC_COLORS["l2"]
BOTH_DISTANCES = (l1_distance, l2_distance)
PER_CENTIMETRE = {"m": 0.01, "cm": 1.0, "mm": 10.0}
PER_KILOGRAM = {"kg": 1.0, "lb": 1 / 0.45359237, "g": 1000.0}


def two_points(stage: Stage) -> None:
    plane = PointSet.blank()
    # Tenths keep the printed arithmetic exact.
    a = stage.place("a", plane, default=(1 / 6, 1 / 6)).round(1)
    b = stage.place("b", plane, default=(5 / 6, 5 / 6)).round(1)
    stairs = stage.slider(
        "stairs", "Stairs in the solid route", 1, 40, 4, help="More stairs never shorten the route"
    )
    route = staircase(a, b, stairs)
    shapes = [
        line(staircase(a, b, 1), L1_COLOR, 2.5, dashed=True),
        line(staircase(a, b, 2, across_first=False), L1_COLOR, 2.5, dashed=True),
        line(route, L1_COLOR, 4),
        line([a, b], L2_COLOR, 4),
    ]
    l1, l2 = path_length(route), float(l2_distance(a, b))
    alt = f"A and B, joined by a line of length {l2:.2f} and three staircases of length {l1:.1f}."
    stage.show(
        Board(plane, alt, shapes=shapes, handles=[Handle("a", a, "A"), Handle("b", b, "B")], grid=True)
    )

    dx, dy = np.abs(a - b)
    stage.readout(tag("p.formula", f"A = {_pair(a)}"), tag("p.formula", f"B = {_pair(b)}"))
    stage.readout(
        stat(f"L1 = {l1:.1f}", "along the axes, by any staircase", L1_COLOR),
        tag("p.formula", f"|Δx| + |Δy| = {dx:.1f} + {dy:.1f}"),
    )
    stage.readout(
        stat(f"L2 = {l2:.2f}", "the straight line", L2_COLOR),
        tag("p.formula", f"√(Δx² + Δy²) = √({dx:.1f}² + {dy:.1f}²)"),
    )
    if dx == 0 or dy == 0:
        stage.takeaway(
            "Along an axis there is no corner to cut, so L1 and L2 agree: ", bold(f"{l1:.1f}"), "."
        )
    else:
        stage.takeaway(
            "Every staircase is ", bold(f"{l1:.1f}"), " long, however fine its stairs. The straight line is ",
            bold(f"{l2:.2f}"), ". Drag A or B.",
        )  # fmt: skip
    stage.depth(
        """L1 (Manhattan) adds up the differences along each axis. L2 (Euclidean) is the straight line.
        In the plane, L1 is between 1 and √2 times L2.""",
        *(distance_formula(a, b, metric) for metric in DISTANCES),
        source=BOTH_DISTANCES,
    )


def growing(stage: Stage) -> None:
    if stage.button("grow", "Grow from the query", primary=True, help="Watch both shapes grow from nothing"):
        stage.set("grown", 0)
        stage.set("growing", True)
    elif stage.stored("growing"):
        stage.set("grown", min(stage.number("grown", 0, 100, 100) + 2, 100))
    help = "Each shape stops at its first point"
    grown = stage.slider("grown", "Grown", 0, 100, 100, show="{}%".format, help=help)
    if stage.stored("growing"):
        stage.set("growing", grown < 100)
        stage.again(15)
    points = stage.points("rivals", _rivals)
    offer_tools(stage, points)
    at = stage.place("centre", points, default=(0.5, 0.5))
    board = Board(points, describe(points, "A diamond and a circle around a query"), grid=True)
    board = replace(board, handles=[Handle("centre", at, "?")])
    if not len(points):
        stage.show(board)
        return stage.takeaway(too_little_to_classify(points))

    found = {metric: plain_neighbors(points.xy, at, 1, distance) for metric, distance in DISTANCES.items()}
    nearest = {metric: int(rows[0]) for metric, (rows, _) in found.items()}
    reach = {metric: float(distances[0]) for metric, (_, distances) in found.items()}
    radius = max(reach.values()) * (grown / 100)
    touched = [metric for metric in DISTANCES if radius >= reach[metric]]
    shapes = [line(ball(at, min(radius, reach[m]), m), METRIC_COLORS[m], 3.5, fill=0.1) for m in DISTANCES]
    looks = np.where(np.isin(np.arange(len(points)), [nearest[m] for m in touched]), Look.RINGED, Look.SOLID)
    stage.show(replace(board, shapes=shapes, looks=looks))

    winner = {metric: class_name(points.labels[row], points.class_names) for metric, row in nearest.items()}
    for metric, outline in (("l1", "diamond"), ("l2", "circle")):
        words = html(
            f"the {outline} ", html("touches ", winner[metric]) if metric in touched else "is still growing"
        )
        stage.readout(
            stat(f"{metric.upper()} = {min(radius, reach[metric]):.2f}", words, METRIC_COLORS[metric])
        )
    if len(touched) < 2:
        stage.takeaway(
            "All points at one distance from the query form a diamond under L1 and a circle under L2."
        )
    elif nearest["l1"] == nearest["l2"]:
        stage.takeaway(
            "Here both shapes touch the same ", winner["l1"], " point. Drag the ? until they disagree."
        )
    else:
        stage.takeaway(
            "One query, two nearest neighbors: L1 picks a ", bold(winner["l1"]), " point, and L2 picks ",
            "another " if winner["l1"] == winner["l2"] else "a ", bold(winner["l2"]), " one.",
        )  # fmt: skip
    stage.depth(
        "The diamond reaches farthest along the axes, so L1 favors points that differ in one feature only.",
        *(distance_formula(at, points.xy[row], metric) for metric, row in nearest.items()),
        source=(*BOTH_DISTANCES, plain_neighbors),
    )


def side_by_side(stage: Stage) -> None:
    points, k = _choose_shared_points(stage)
    left, right = (_metric_board(stage, points, k, metric) for metric in DISTANCES)
    marked, share = _changed(left.regions, right.regions)
    stage.show(
        replace(left, marked=marked, title=_metric_title("l1", "borders run along the axes and diagonals")),
        replace(right, marked=marked, title=_metric_title("l2", "borders run at any angle")),
    )
    stage.takeaway(
        too_little_to_classify(points)
        or html(
            "Same points, same k: L1 and L2 disagree on ",
            bold(percent(share)),
            " of the board, shown in full color.",
        )
    )
    _explain_share(stage, points, [(k, metric, None) for metric in DISTANCES], share)


def rotation(stage: Stage) -> None:
    degrees = stage.slider(
        "angle", "Turn the axes", 0, 90, 30, show="{}°".format, help="The points stay where they are"
    )
    points, k = _choose_shared_points(stage)
    axes = rotated_axes(degrees)
    centre = np.reshape(points.bounds, (2, 2)).mean(axis=1)
    arms = axes * points.spans.min() * 0.42
    arrows = [line([centre - arm, centre + arm], SLATE, 2.5, arrow=True) for arm in arms]
    arrows += [text(centre + arm * 1.1, name) for arm, name in zip(arms, "xy", strict=True)]
    boards, shares = [], {}
    for metric in DISTANCES:
        board = _metric_board(stage, points, k, metric, axes)
        marked, shares[metric] = _changed(board.regions, regions_of(stage, points, k, metric))
        title = _metric_title(metric, html(bold(percent(shares[metric])), " of the board changed"))
        boards.append(replace(board, marked=marked, shapes=arrows, title=title))
    stage.show(*boards)
    if sentence := too_little_to_classify(points):
        stage.takeaway(sentence)
    elif degrees in (0, 90):
        stage.takeaway(
            f"At {degrees}° the axes lie along the old ones, so nothing changes. Try an angle in between."
        )
    else:
        stage.takeaway(
            f"Turning the axes by {degrees}° changes ", bold(percent(shares["l1"])), " of L1’s board and ",
            bold(percent(shares["l2"])), " of L2’s: a diamond turns with the axes; a circle stays as it is.",
        )  # fmt: skip
    _explain_share(stage, points, [(k, metric, axes) for metric in DISTANCES], shares["l1"])


def units(stage: Stage) -> None:
    height = stage.choice(
        "height-unit", "Height in", {unit: unit for unit in PER_CENTIMETRE}, help="The unit of height"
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

    unit_factors = PER_CENTIMETRE[height], PER_KILOGRAM[weight]
    transform = np.diag(standardizing_factors(points.xy) if standardized else unit_factors)
    usual, chosen = (
        _metric_board(stage, points, k, metric),
        _metric_board(stage, points, k, metric, transform),
    )
    marked, share = _changed(usual.regions, chosen.regions)
    wording = f"{height} and {weight}"
    stage.show(
        replace(usual, title=bold("Measured in cm and kg")),
        replace(
            chosen, marked=marked, title=bold(f"Measured in {wording}", ", standardized" * standardized),
            axis_names=(f"height ({height})", f"weight ({weight})"), axis_factors=unit_factors,
        ),
    )  # fmt: skip
    height_spread, weight_spread = unit_factors / standardizing_factors(points.xy)
    louder = "height" if height_spread > weight_spread else "weight"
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
            " as much as the other feature, and ", bold(percent(share)), " of the board changes class.",
        )  # fmt: skip
    _explain_share(stage, points, [(k, metric, None), (k, metric, transform)], share)


def _rivals() -> PointSet:
    """One point on an axis and one on a diagonal, where the two metrics differ most."""
    xy = [[3.4, 0], [-2.1, 2.0], [-4.8, -1.6], [1.8, -3.7], [4.3, 3.1], [-2.6, -3.4]]
    return PointSet(np.array(xy), np.array([0, 1, 2, 1, 2, 0]))


def _athletes() -> PointSet:
    sports = ("runner", "rugby", "basketball")
    return PointSet(*make_athletes(), sports, ("height (cm)", "weight (kg)"), bounds=(120, 240, 35, 125))


def _choose_shared_points(stage: Stage) -> tuple[PointSet, int]:
    k = choose_k(stage, default=1)
    points = choose_points(stage, "main", size=15, noise=0.6)
    return points, usable_k(stage, k, len(points))


def _metric_board(
    stage: Stage, points: PointSet, k: int, metric: str, transform: np.ndarray | None = None
) -> Board:
    alt = describe(points, f"Regions under the {metric.upper()} distance")
    return Board(points, alt, regions=regions_of(stage, points, k, metric, transform))


def _metric_title(metric: str, remark: Content) -> Content:
    return html(
        tag("b", metric.upper(), style=f"color:{METRIC_COLORS[metric]}"), tag("span.muted", ": ", remark)
    )


def _changed(regions: np.ndarray | None, others: np.ndarray | None) -> tuple[np.ndarray | None, float]:
    return (None, 0) if regions is None or others is None else disagreement(regions, others)


def _explain_share(
    stage: Stage, points: PointSet, cases: list[tuple[int, str, np.ndarray | None]], share: float
) -> None:
    pixels = stage.board_size[0] * stage.board_size[1]
    stage.depth(
        """The distance is a choice, and so are the axes and units it is measured in. L1 suits features
        that each mean something; L2 does not care which way the axes point. Both change with the units.

        The share counts the board's pixels whose class differs between the two pictures.""",
        rf"\frac{{{round(share * pixels)}}}{{{pixels}}} = {share:.3f}",
        source=(*BOTH_DISTANCES, disagreement),
    )
    if len(points):
        stage.python = partial(regions_in_python, points, cases, stage.board_size)


def _pair(at: np.ndarray) -> str:
    return f"({at[0] + 0:.1f}, {at[1] + 0:.1f})".replace("-", "−")
