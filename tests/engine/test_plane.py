import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import KNearestNeighbors
from engine.datasets import PLANE, SHAPES, make_points
from engine.geometry import ball, path_length, rotated_axes, staircase, standardizing_factors

spots = st.tuples(st.floats(-9, 9), st.floats(-9, 9)).map(np.array)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("size", "classes"), [(6, 10), (61, 2), (2000, 10)])
def test_data_sets_are_seeded_and_stay_on_the_board(shape, size, classes):
    points, labels = make_points(shape, size, noise=1, classes=classes, seed=4)
    assert points.shape == (size, 2)
    assert np.all(np.abs(points) < PLANE[1::2])
    assert len(set(labels)) == (2 if SHAPES[shape].two_classes else min(size, classes))
    assert np.array_equal(points, make_points(shape, size, 1, classes, seed=4)[0])
    assert not np.array_equal(points, make_points(shape, size, 1, classes, seed=5)[0])


@pytest.mark.parametrize("shape", SHAPES)
def test_without_noise_a_new_sample_can_be_told_from_an_old_one(shape):
    knn = KNearestNeighbors(3).train(*make_points(shape, 400, noise=0, seed=0))
    points, labels = make_points(shape, 200, noise=0, seed=1)
    assert np.mean(knn.predict(points) == labels) > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_the_outlier_is_an_island_that_five_neighbors_overrule(seed):
    points, labels = make_points("outlier", 60, seed=seed)
    assert KNearestNeighbors(5).train(points, labels).predict(points[-1:]) != labels[-1]


@given(spots, spots, st.integers(1, 40), st.booleans())
def test_every_staircase_has_the_l1_length(start, end, stairs, across_first):
    route = staircase(start, end, stairs, across_first)
    assert np.allclose(route[[0, -1]], [start, end])
    assert np.all((np.diff(route, axis=0) == 0).any(axis=1))
    assert path_length(route) == pytest.approx(np.linalg.norm(end - start, 1))


@given(spots, st.floats(0, 9), st.sampled_from([1, 2]))
def test_a_ball_holds_the_points_at_its_radius(centre, radius, norm):
    assert np.allclose(np.linalg.norm(ball(centre, radius, f"l{norm}") - centre, norm, axis=1), radius)


def test_axes_turn_anticlockwise():
    assert np.allclose(rotated_axes(45) @ [1, 1], [np.sqrt(2), 0])


def test_standardizing_leaves_a_constant_feature_alone():
    assert standardizing_factors(np.array([[0.1, 0], [0.1, 4], [0.1, 0], [0.1, 4]])).tolist() == [1, 0.5]
