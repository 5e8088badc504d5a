import numpy as np
import pytest

from engine.datasets import PLANE
from engine.hidden_layer import Network
from engine.regions import pixel_centers
from engine.score_lines import cut_at_edge, nearest_on, zero_line
from engine.score_regions import linear_regions, network_regions


@pytest.mark.parametrize("size", [(1, 1), (7, 300), (401, 303)])
@pytest.mark.parametrize("classes", [1, 2, 10])
def test_each_pixel_has_the_class_with_the_highest_score(classes, size):
    random = np.random.default_rng(classes)
    W, b = random.normal(size=(classes, 2)), random.normal(size=classes)
    network = Network(*(random.normal(size=shape) for shape in [(6, 2), 6, (classes, 6), classes]))
    pixels = pixel_centers(PLANE, size)
    assert np.array_equal(linear_regions(W, b, PLANE, size), (pixels @ W.T + b).argmax(axis=2))
    assert np.array_equal(network_regions(network, PLANE, size), network.scores(pixels).argmax(axis=2))


def test_the_class_whose_arrow_points_up_is_on_top():
    assert linear_regions(np.array([[0.0, 1], [0, -1]]), np.zeros(2), PLANE, (1, 2)).tolist() == [[0], [1]]


@pytest.mark.parametrize("w, b", [([1, 0], -2), ([0, 3], 1), ([3, -4], 0), ([-0.3, 0.2], 1)])
def test_a_line_has_a_score_of_zero_and_runs_from_edge_to_edge(w, b):
    ends = zero_line(np.array(w), b, PLANE)
    assert ends @ w + b == pytest.approx([0, 0], abs=1e-12)
    assert np.abs(ends / PLANE[1::2]).max(axis=1) == pytest.approx([1, 1])
    assert np.linalg.norm(ends[0] - ends[1]) > 1


@pytest.mark.parametrize("w, b", [([0, 0], 0), ([0, 0], 1), ([1, 0], 7)])
def test_a_line_can_miss_the_board(w, b):
    assert zero_line(np.array(w), b, PLANE) is None


def test_handles_stay_on_their_line_and_on_the_board():
    ends = np.array([[0.0, 0], [4, 0]])
    assert nearest_on(ends, np.array([1, 3])).tolist() == [1, 0]
    assert nearest_on(ends, np.array([9, 3])).tolist() == [4, 0]
    assert cut_at_edge(np.zeros(2), np.array([12.0, 2]), PLANE).tolist() == [6, 1]
    assert cut_at_edge(np.zeros(2), np.array([0.0, 2]), PLANE).tolist() == [0, 2]
