"""Results that build on those from before an edit equal those computed afresh, and the plain ones."""

import numpy as np
import pytest

from engine import KNearestNeighbors, knn_regions
from engine.distances import DISTANCES, nearest_first
from engine.evaluation import own_neighbors
from engine.plain import plain_regions
from engine.regions import Painted, pixel_centers
from tests.engine.test_regions import LAYOUTS, SQUARE, TRANSFORMS, each_metric, scattered


def moved(rng, points, layout):
    """One point goes a little way, onto another, or to any place of the layout."""
    points, row = points.copy(), rng.integers(len(points))
    places = [points[row] + rng.normal(0, 0.02, 2), rng.choice(points), LAYOUTS[layout](rng, 1)[0]]
    points[row] = places[rng.integers(3)]
    return points


def edited(rng, points, labels, layout, step):
    row = rng.integers(len(points))
    match step % 5:
        case 0:
            return np.insert(points, row, rng.choice(points), axis=0), np.insert(labels, row, 4)
        case 1:
            return np.delete(points, row, axis=0), np.delete(labels, row)
        case 2:
            return points, np.where(np.arange(len(labels)) == row, labels + 1, labels)
    return moved(rng, points, layout), labels


@each_metric
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(0, len(TRANSFORMS), 2))
def test_repainted_regions_equal_fresh_ones(seed, layout, metric):
    rng = np.random.default_rng([seed, *layout.encode()])
    count = rng.choice([3, 20, 60, 200])
    points, labels = LAYOUTS[layout](rng, count), rng.integers(0, 4, count)
    k = rng.integers(1, min(count, rng.choice([2, 5, 20])) + 1)
    view = {"bounds": SQUARE, "size": tuple(rng.integers(30, 220, 2)), "transform": TRANSFORMS[seed]}
    picture = knn_regions(points, labels, k, metric, **view)
    for step in range(5):
        earlier = Painted(points, labels, picture)
        points, labels = edited(rng, points, labels, layout, step)
        picture = knn_regions(points, labels, k, metric, **view, earlier=earlier)
        np.testing.assert_array_equal(picture, knn_regions(points, labels, k, metric, **view))


@each_metric
def test_a_drag_ends_on_the_plain_picture_and_leaves_far_pixels_alone(metric):
    rng, view = np.random.default_rng(0), {"bounds": SQUARE, "size": (130, 100)}
    points, labels = scattered(rng, 100), rng.integers(0, 3, 100)
    picture = knn_regions(points, labels, 4, metric, **view)
    for x in np.linspace(-0.5, 0.5, 8):
        earlier, points = Painted(points, labels, picture), np.vstack([[x, 0.1], points[1:]])
        picture = knn_regions(points, labels, 4, metric, **view, earlier=earlier)
    np.testing.assert_array_equal(picture, plain_regions(points, labels, pixel_centers(**view), 4, metric))

    marked = earlier._replace(picture=np.full_like(picture, 9))
    assert np.mean(knn_regions(points, labels, 4, metric, **view, earlier=marked) == 9) > 0.6


@each_metric
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("count", "k"), [(4, 4), (40, 1), (120, 9)])
def test_own_neighbors_follow_a_moving_point(count, k, layout, metric):
    rng = np.random.default_rng([count, *layout.encode()])
    points, found = LAYOUTS[layout](rng, count), None
    for _ in range(8):
        points = moved(rng, points, layout)
        found = own_neighbors(KNearestNeighbors(k, metric).train(points, np.zeros(count, int)), points, found)
        expected = nearest_first(points, DISTANCES[metric](points[:, None], points))[:, : k + 1]
        np.testing.assert_array_equal(found.rows, expected)
