import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from engine.regions import pixel_centers
from harness.visitor import Visitor, text_of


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
