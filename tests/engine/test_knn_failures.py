import time

import numpy as np
import pytest

from engine import KNearestNeighbors
from engine.backgrounds import background_color, repaint_background, shared_with
from engine.costs import measure
from engine.dimensions import covering_grid, dimensions_covered, points_to_cover, relative_distances
from engine.distances import DISTANCES
from engine.same_distance import at_the_same_distance
from sources.generated.pictures import facing_images


@pytest.fixture(scope="module", params=["generated", "cifar"])
def images(request):
    return request.getfixturevalue("cifar") if request.param == "cifar" else facing_images("both", 2000)


def distances_of(image, target):
    altered = at_the_same_distance(image, target).values()
    assert all(each.pixels.dtype == np.uint8 for each in altered)
    measured = [np.linalg.norm(each.pixels.astype(int) - image) for each in altered]
    assert measured == pytest.approx([each.distance for each in altered])
    return np.array(measured)


@pytest.mark.parametrize("target", [500, 1500, 3000])
def test_three_altered_images_lie_within_one_percent_of_one_distance(images, target):
    found = np.array([distances_of(image, target) for image in images.test_images[:15]])
    assert np.all(np.ptp(found, axis=1) < 0.01 * found.min(axis=1))
    assert found.max() < 1.02 * target
    assert target == 3000 or np.median(found) == pytest.approx(target, rel=0.01)


def test_awkward_images_still_get_one_distance():
    stripes = np.tile(np.array([0, 255], np.uint8).repeat(3), 512).reshape(32, 32, 3)
    dark = np.random.default_rng(0).integers(0, 30, (32, 32, 3), np.uint8)
    for image in (stripes, dark):
        found = distances_of(image, 1500)
        assert np.ptp(found) < 0.01 * found.min()
    assert not distances_of(np.full((32, 32, 3), 255, np.uint8), 1500).any()


def test_the_background_ignores_the_middle():
    image = np.full((32, 32, 3), (10, 20, 30), np.uint8)
    image[4:28, 4:28] = 255
    assert background_color(image).tolist() == [10, 20, 30]
    repainted = repaint_background(image, (0, 200, 0))
    assert background_color(repainted).tolist() == [0, 200, 0]
    assert np.all(repainted[4:28, 4:28] == 255)


def test_neighbors_share_a_background_more_often_than_a_class(images):
    X, y, queries, labels = (
        images.train_images[:2000],
        images.train_labels[:2000],
        images.test_images[:50],
        images.test_labels[:50],
    )
    nearest, _ = KNearestNeighbors(8).train(X, y).neighbors(queries)
    at_random = np.random.default_rng(0).integers(len(y), size=nearest.shape)
    (background, same_class), (by_chance, _) = (
        shared_with(queries, labels, X[rows], y[rows]) for rows in (nearest, at_random)
    )
    assert background > same_class
    assert background > 2 * by_chance


def test_knn_stores_every_example_and_the_linear_classifier_none(images):
    def stored(classifier, count):
        X, y = images.train_images[:count], images.train_labels[:count]
        return measure(classifier, X, y, images.test_images[:1]).stored_numbers

    for count in (100, 1000):
        assert stored("plain", count) == count * 3073
        assert stored("linear", count) == 10 * 3072 + 10 + 3072 + 10  # W, b, the mean image and the labels


def test_a_browsers_coarse_clock_never_measures_no_time(images, monkeypatch):
    exact = time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: round(exact(), 3))
    assert min(measure("plain", images.train_images[:3], images.train_labels[:3], images.test_images[:1])) > 0


def test_four_sixteen_and_sixty_four_points_and_on_to_an_image():
    assert [len(np.unique(covering_grid(4, count), axis=0)) for count in (1, 2, 3)] == [4, 16, 64]
    assert points_to_cover(4, 3072) == 1 << 6144
    assert [dimensions_covered(4, examples) for examples in (3, 63, 64, 50_000)] == [0, 2, 3, 7]


@pytest.mark.parametrize("metric", DISTANCES)
def test_the_nearest_and_the_farthest_close_in(metric):
    query, *rows = np.random.default_rng(0).random((501, 3072))
    nearest = relative_distances(np.array(rows), query, [2, 20, 200, 3072], DISTANCES[metric]).min(axis=1)
    assert np.all(np.diff(nearest) > 0)
    assert nearest[0] < 0.1
    assert nearest[-1] > 0.9
