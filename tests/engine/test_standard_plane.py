import numpy as np
import pytest

from engine.standard_plane import from_plane, to_plane, weights_from_plane

BOUNDS = (100, 340, 0.001, 0.01)


def test_the_corners_of_a_board_are_those_of_the_plane():
    corners = np.array([[100, 0.001], [340, 0.01]])
    assert to_plane(corners, BOUNDS) == pytest.approx(np.array([[-6, -4.5], [6, 4.5]]))
    assert from_plane([[-6, -4.5], [6, 4.5]], BOUNDS) == pytest.approx(corners)


def test_weights_give_the_same_scores_in_either_units():
    rows, at = np.array([[1.0, -2, 3], [0, 0.5, -1]]), [2, -1]
    assert weights_from_plane(rows, BOUNDS) @ [*from_plane(at, BOUNDS), 1] == pytest.approx([7, -1.5])
