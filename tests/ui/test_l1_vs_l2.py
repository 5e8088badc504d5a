import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from engine import knn_regions
from engine.regions import pixel_centers
from harness.visitor import Visitor, text_of
from tests.ui.helpers import run_python
from ui.widgets import knn_board
from ui.widgets.board import Look
from ui.widgets.markup import percent


def test_both_formulas_show_the_live_numbers():
    panel = text_of(Visitor("l1-vs-l2").set(a=[-1, 0], b=[2, 4]).frame["panel"])
    for part in ("L1 = 7.0", "3.0 + 4.0", "L2 = 5.00", "√(3.0² + 4.0²)"):
        assert part in panel


def test_the_diamond_and_the_circle_grow_until_they_touch_different_points():
    visitor = Visitor("l1-vs-l2", "growing").press("grow")
    assert "still growing" in text_of(visitor.frame["panel"])
    assert "L1 picks a blue point, and L2 picks a red one" in visitor.settle().takeaway


def test_the_disputed_area_is_the_one_that_scikit_learn_finds():
    visitor = Visitor("l1-vs-l2", "side-by-side")
    board = visitor.shown.boards[0]
    # In the far corners two points can be equally far under L1, where the peer's choice is arbitrary.
    pixels = pixel_centers(board.points.bounds, visitor.size).reshape(-1, 2)
    l1, l2 = (
        KNeighborsClassifier(1, p=p).fit(board.points.xy, board.points.labels).predict(pixels) for p in (1, 2)
    )
    assert board.marked.mean() == pytest.approx(np.mean(l1 != l2), abs=0.001)
    assert f"disagree on {board.marked.mean():.1%}" in visitor.takeaway


@pytest.mark.parametrize("angle", [1, 30, 45, 89])
def test_turning_the_axes_changes_l1_and_not_l2(angle):
    l1, l2 = Visitor("l1-vs-l2", "rotation").set(angle=angle).shown.boards
    assert l1.marked.any()
    assert not l2.marked.any()


def test_units_change_the_regions_unless_the_features_are_standardized():
    visitor = Visitor("l1-vs-l2", "units")

    def pictures():
        return [visitor.set({"height-unit": unit}).shown.boards[1].regions for unit in ("m", "mm")]

    assert np.mean(np.not_equal(*pictures())) > 0.2
    visitor.set(standardize=True)
    assert np.array_equal(*pictures())


def draw(visitor, *points):
    board = visitor.shown.board_name
    visitor.send("erase", board=board, rows=list(range(len(visitor.shown.boards[0].points))))
    for x, y, label in points:
        visitor.send("add", board=board, at=[(x, y)], label=label)
    return visitor


def printed(visitor, capsys):
    run_python(visitor)
    return capsys.readouterr().out


@pytest.mark.parametrize("angle", [30, 90])
def test_the_share_of_l2_that_changes_is_measured_and_not_assumed(monkeypatch, angle):
    def spoiled(*arguments, transform, **view):
        regions = knn_regions(*arguments, transform=transform, **view)
        regions[: 0 if transform is None else len(regions) // 10] = -1
        return regions

    monkeypatch.setattr(knn_board, "knn_regions", spoiled)
    visitor = draw(Visitor("l1-vs-l2", "rotation"), (0, 0, 0), (1, 2, 1)).set(angle=angle)
    assert visitor.takeaway.endswith("10.0% of L2’s.")


def test_equal_pictures_are_said_to_agree():
    visitor = draw(Visitor("l1-vs-l2", "side-by-side"), (-1, 0, 0), (1, 0, 1))
    assert "agree on the whole board" in visitor.takeaway


@pytest.mark.parametrize("view", ["side-by-side", "rotation", "units"])
def test_no_angle_or_unit_is_advised_where_none_can_matter(view):
    visitor = Visitor("l1-vs-l2", view).set(k=99, angle=0)
    assert "no distance, axis or unit matters" in visitor.takeaway
    assert "The board is empty" in draw(visitor).takeaway


def test_a_diamond_that_touches_two_points_does_not_pick_one():
    visitor = draw(Visitor("l1-vs-l2", "growing"), (0.3, 0, 0), (0.1, 0.2, 1), (4, 4, 2))
    assert "both shapes touch the same red point" in visitor.takeaway
    assert visitor.shown.boards[0].looks.tolist() == [Look.RINGED, Look.RINGED, Look.SOLID]


def test_a_constant_feature_is_not_said_to_vary():
    visitor = draw(Visitor("l1-vs-l2", "units"), (180, 60, 0), (180, 90, 1))
    for standardize in (False, True):
        assert "One feature is the same for all" in visitor.set(standardize=standardize).takeaway


def test_two_points_on_one_spot_lie_along_no_axis():
    assert "the same spot" in Visitor("l1-vs-l2").set(a=[1, 1], b=[1, 1]).takeaway


@pytest.mark.parametrize(
    "settings",
    [
        {"view": "side-by-side"},
        {"view": "side-by-side", "k": 4, "main.dataset": "rings"},
        {"view": "rotation"},
        {"view": "rotation", "k": 4, "angle": 71},
        {"view": "units"},
        {"view": "units", "standardize": True, "weight-unit": "lb", "metric": "l1"},
    ],
)
def test_the_program_prints_the_shares_on_the_page(settings, capsys):
    visitor = Visitor("l1-vs-l2").set(settings)
    shares = [percent(float(line.split()[-1])) for line in printed(visitor, capsys).splitlines()]
    assert shares == re.findall(r"[\d.]+%", visitor.takeaway) != []


@pytest.mark.parametrize("settings", [{}, {"a": [-1, 0.3], "centre": [3, 2]}])
@pytest.mark.parametrize("view", ["two-points", "growing"])
def test_the_program_prints_both_distances(view, settings, capsys):
    visitor = Visitor("l1-vs-l2", view).set(settings)
    distances = [f"{float(number):.2f}" for number in re.findall(r"\d+\.\d+", printed(visitor, capsys))]
    assert distances == re.findall(r"L\d = (\d+\.\d\d)", text_of(visitor.frame["panel"])) != []
