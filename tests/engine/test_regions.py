import tracemalloc

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from engine import knn_regions
from engine.distances import DISTANCES, nearest_first
from engine.fast import region_votes
from engine.plain import plain_regions
from engine.regions import pixel_centers
from engine.voting import TIED, count_votes, outright_winner

SQUARE = (-1, 1, -1, 1)
each_metric = pytest.mark.parametrize("metric", ["l1", "l2"])


def rotation(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def classify_plainly(pixels, points, labels, k, metric, transform=None):
    matrix = np.eye(2) if transform is None else transform
    pixels, points = pixels.reshape(-1, 2) @ matrix.T, points @ matrix.T
    nearest = nearest_first(pixels, DISTANCES[metric](pixels[:, None], points))[:, :k]
    return outright_winner(count_votes(labels[nearest], labels.max() + 1))


def assert_exact(points, labels, k, metric, bounds, size, transform=None, most_distances=200_000):
    """Compare every pixel or, where that would be slow, a sample of which half lies on borders."""
    grid = knn_regions(points, labels, k, metric, bounds=bounds, size=size, transform=transform)
    assert grid.shape == size[::-1]
    checked, most = np.arange(grid.size), most_distances // len(points)
    if grid.size > most:
        rng = np.random.default_rng(0)
        borders = np.flatnonzero(grid != np.roll(grid, (1, 1), axis=(0, 1)))
        checked = np.concatenate([rng.permutation(pool)[: most // 2] for pool in (checked, borders)])
    pixels = pixel_centers(bounds, size).reshape(-1, 2)[checked]
    expected = classify_plainly(pixels, points, labels, k, metric, transform)
    np.testing.assert_array_equal(grid.ravel()[checked], expected)


def scattered(rng, count):
    return rng.uniform(-1, 1, (count, 2))


LAYOUTS = {
    "scattered": scattered,
    "clusters": lambda rng, n: rng.choice(scattered(rng, 4), n) + rng.normal(0, 0.05, (n, 2)),
    "decimal grid": lambda rng, n: scattered(rng, n).round(1),
    "duplicates": lambda rng, n: rng.choice(scattered(rng, 6), n),
    "one spot": lambda rng, n: np.full((n, 2), 0.3),
    "within rounding": lambda rng, n: 0.3 + 10.0 ** rng.integers(-16, -11) * scattered(rng, n),
    "diagonal": lambda rng, n: rng.uniform(-1, 1, (n, 1)).round(2) * [1, -1] + [0.1, 0.3],
    "circle": lambda rng, n: np.array([rotation(angle)[0] for angle in rng.integers(0, 24, n) * 15]) / 2,
    "far outliers": lambda rng, n: scattered(rng, n) * rng.choice([1, 1, 1, 50, 1e12], (n, 1)),
}
TRANSFORMS = [
    None,
    rotation(30),
    rotation(45),
    rotation(180),
    np.diag([1000.0, 1]),
    np.diag([-1, 1e-3]),
    np.array([[0.0, 2], [1, 0]]),
    rotation(70) @ np.diag([1000.0, 1]),
    np.diag([1, 1000.0]) @ rotation(70),
    np.array([[1.0, 0], [0, 0]]),
]


@each_metric
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(len(TRANSFORMS)))
def test_every_pixel_matches_the_plain_algorithm(seed, layout, metric):
    rng = np.random.default_rng([seed, *layout.encode()])
    count = rng.choice([2, 5, 20, 60, 300])
    points, labels = LAYOUTS[layout](rng, count), rng.integers(0, rng.integers(2, 11), count)
    k = rng.integers(1, min(count, rng.choice([3, 15, 99])) + 1)
    size = tuple(rng.integers(1, 70, 2))
    assert_exact(points, labels, k, metric, SQUARE, size, TRANSFORMS[seed])


@each_metric
@pytest.mark.parametrize("layout", ["scattered", "clusters", "decimal grid", "duplicates"])
@pytest.mark.parametrize(
    ("count", "k", "size"), [(60, 7, (1600, 1200)), (500, 1, (733, 550)), (2000, 99, (530, 131))]
)
def test_large_pictures_match_the_plain_algorithm(count, k, size, layout, metric):
    rng = np.random.default_rng(count)
    assert_exact(LAYOUTS[layout](rng, count), rng.integers(0, 10, count), k, metric, SQUARE, size)


@each_metric
@pytest.mark.parametrize("layout", ["scattered", "decimal grid"])
@pytest.mark.parametrize(
    ("scale", "offset"),
    [
        ((1e-9, 1e-9), (0, 0)),
        ((1e-170, 1e-170), (0, 0)),
        ((1e50, 1e50), (0, 0)),
        ((1e5, 1e-2), (1.7e9, -40)),
        ((1, 1), (1e9, -1e9)),
        ((1, 1), (1e13, 0)),
    ],
)
def test_bounds_of_any_range_offset_and_aspect(scale, offset, layout, metric):
    rng = np.random.default_rng(1)
    points = LAYOUTS[layout](rng, 40) * scale + offset
    bounds = tuple((np.array([[-1], [1]]) * scale + offset).T.ravel())
    assert_exact(points, rng.integers(0, 4, 40), 5, metric, bounds, (75, 50))


@each_metric
@pytest.mark.parametrize(("count", "k"), [(1, 1), (9, 9), (255, 254), (256, 255), (600, 300)])
def test_k_up_to_the_number_of_points(count, k, metric):
    rng = np.random.default_rng(count)
    assert_exact(scattered(rng, count), rng.integers(0, 2, count), k, metric, SQUARE, (20, 15))


@each_metric
def test_every_point_in_a_class_of_its_own(metric):
    assert_exact(scattered(np.random.default_rng(0), 256), np.arange(256), 1, metric, SQUARE, (30, 20))


@each_metric
@pytest.mark.parametrize("k", [1, 4, 15])
def test_matches_scikit_learn(k, metric):
    rng = np.random.default_rng(k)
    points, labels, size = scattered(rng, 80), rng.integers(0, 5, 80), (333, 250)
    peer = KNeighborsClassifier(k, metric=metric).fit(points, labels)
    shares = peer.predict_proba(pixel_centers(SQUARE, size).reshape(-1, 2))
    runner_up, best = np.sort(shares)[:, -2:].T
    expected = np.where(best > runner_up, shares.argmax(axis=1), TIED)
    grid = knn_regions(points, labels, k, metric, bounds=SQUARE, size=size)
    np.testing.assert_array_equal(grid.ravel(), expected)


@pytest.mark.parametrize("layout", ["scattered", "decimal grid", "duplicates", "circle"])
@pytest.mark.parametrize("degrees", [1, 30, 45, 90, 217])
def test_rotation_changes_no_pixel_under_l2(degrees, layout):
    rng = np.random.default_rng(degrees)
    scene = LAYOUTS[layout](rng, 50), rng.integers(0, 4, 50), 3, "l2"
    upright = knn_regions(*scene, bounds=SQUARE, size=(110, 110))
    for transform in (rotation(degrees), 3 * rotation(degrees)):
        turned = knn_regions(*scene, bounds=SQUARE, size=(110, 110), transform=transform)
        np.testing.assert_array_equal(turned, upright)


def test_the_rotation_is_carried_out_and_only_the_tolerance_hides_its_rounding(monkeypatch):
    points = [[2.5, 10.5], [18.5, 10.5]]  # the middle column of pixels is exactly as far from both

    def middle_column(transform):
        return knn_regions(points, [0, 1], bounds=(0, 21, 0, 99), size=(21, 99), transform=transform)[:, 10]

    assert set(middle_column(None)) == set(middle_column(rotation(30))) == {0}
    monkeypatch.setattr(region_votes, "rounding_slack", lambda _, distances: 0 * distances)
    assert set(middle_column(None)) == {0}
    assert set(middle_column(rotation(30))) == {0, 1}


@pytest.mark.parametrize("offset", [0, 170, 1e6])
@pytest.mark.parametrize("k", [1, 2, 5])
def test_every_whole_degree_keeps_the_exact_ties_of_l2(k, offset):
    rng, bounds, size = np.random.default_rng(k), (offset, offset + 24, 0, 18), (24, 18)
    points, labels = rng.integers(0, 18, (30, 2)) + 0.5 + [offset, 0], rng.integers(0, 3, 30)
    exact = plain_regions(points, labels, pixel_centers(bounds, size), k, "l2")
    for degrees in range(91):
        turned = knn_regions(points, labels, k, bounds=bounds, size=size, transform=rotation(degrees))
        np.testing.assert_array_equal(turned, exact)


def test_pixel_centers_start_at_the_top_left():
    assert pixel_centers((0, 4, 0, 2), (2, 2)).tolist() == [[[1, 1.5], [3, 1.5]], [[1, 0.5], [3, 0.5]]]


@each_metric
def test_the_upper_point_owns_the_top(metric):
    grid = knn_regions([[0, 1], [0, -1]], [0, 1], 1, metric, bounds=(-2, 2, -2, 2), size=(30, 40))
    assert (grid[:20] == 0).all()
    assert (grid[20:] == 1).all()


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [([0, 1, 9], np.int8), ([127.0, 3.0, 0.0], np.int8), ([128, 1, 2], np.int16), ([5, 10**12, 0], np.int64)],
)
def test_labels_keep_their_numbers_in_the_smallest_type(labels, dtype):
    grid = knn_regions([[0.5, 0], [1.5, 0], [2.5, 0]], labels, bounds=(0, 3, -1, 1), size=(30, 9))
    assert grid.dtype == dtype
    assert (grid == np.repeat(labels, 10)).all()


@pytest.mark.parametrize("points", [[[0.1, 0.1], [0.3, 0.3]], [[0.3, 0.7], [0.1, 0.5]]])
def test_equidistant_l1_areas_go_to_the_earlier_point_without_speckle(points):
    grid = knn_regions(points, [1, 0], 1, "l1", bounds=SQUARE, size=(500, 500))
    # In thousandths every coordinate is a whole number, so these distances have no rounding.
    pixels = pixel_centers((-1000, 1000, -1000, 1000), (500, 500))
    first, second = (np.abs(pixels - np.round(np.multiply(point, 1000))).sum(axis=-1) for point in points)
    assert (first == second).mean() > 0.1
    np.testing.assert_array_equal(grid, first <= second)


def test_an_island_of_one_pixel_survives():
    spot = pixel_centers(SQUARE, (640, 640))[203, 411]
    points = spot + 0.002 * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
    grid = knn_regions(points, [1, 0, 0, 0, 0], bounds=SQUARE, size=(640, 640))
    assert np.argwhere(grid == 1).tolist() == [[203, 411]]


def test_a_tie_strip_one_pixel_wide_survives():
    points = [[x, 0] for x in (100, 101, 300, 301)]
    grid = knn_regions(points, [0, 0, 1, 1], 2, bounds=(0, 640, -240, 240), size=(640, 480))
    assert (grid == [0] * 200 + [TIED] + [1] * 439).all()


def test_inputs_are_left_unchanged():
    points, labels, transform = scattered(np.random.default_rng(0), 9), np.arange(9), rotation(10)
    for array in (points, labels, transform):
        array.flags.writeable = False
    assert_exact(points, labels, 1, "l1", SQUARE, (20, 20), transform)


@pytest.mark.parametrize("layout", ["scattered", "duplicates", "one spot"])
def test_memory_stays_bounded(layout):
    rng = np.random.default_rng(0)
    points, labels = LAYOUTS[layout](rng, 2000), rng.integers(0, 10, 2000)
    tracemalloc.start()
    knn_regions(points, labels, 99, "l1", bounds=SQUARE, size=(1600, 1200))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"k": 4}, "k is 4.* only 3"),
        ({"k": 0}, "at least 1"),
        ({"k": 1.5}, "whole number"),
        ({"points": [], "labels": []}, "no points"),
        ({"points": np.zeros((3, 3))}, r"\(N, 2\).*\(3, 3\)"),
        ({"points": [[0, 0], [1, np.nan], [2, 2]]}, "points.*nan"),
        ({"points": [[0, 0], [1, 1e200], [2, 2]]}, r"points.*1e\+200"),
        ({"points": [[0, 0], [1], [2, 2]]}, "equal length"),
        ({"points": [["a", "b"]] * 3}, "real numbers"),
        ({"labels": [0, 1]}, "3 points need 3 labels"),
        ({"labels": [0, -1, 1]}, "one is -1"),
        ({"labels": [0, 0.5, 1]}, "one is 0.5"),
        ({"labels": [0, np.nan, 1]}, "one is nan"),
        ({"labels": ["cat", "dog", "cat"]}, "Number the classes"),
        ({"points": np.zeros((257, 2)), "labels": range(257)}, "256 classes.*257"),
        ({"metric": "cosine"}, "l1.*l2.*cosine"),
        ({"bounds": (1, 0, 0, 1)}, "min below its max"),
        ({"bounds": (0, 1, 1, 1)}, "min below its max"),
        ({"bounds": (0, 1)}, "xmin, xmax, ymin, ymax"),
        ({"bounds": (0, np.inf, 0, 1)}, "bounds.*inf"),
        ({"size": (0, 10)}, "from 1 to 8192"),
        ({"size": (10, 10**6)}, "from 1 to 8192"),
        ({"size": (10.5, 10)}, "whole numbers"),
        ({"size": 10}, "width, height"),
        ({"transform": np.eye(3)}, "2x2"),
        ({"transform": [[1, 0], [0, np.nan]]}, "transform.*nan"),
    ],
)
def test_bad_input_is_explained(change, message):
    arguments = {"points": [[0, 0], [1, 1], [2, 0]], "labels": [0, 1, 0], "bounds": SQUARE, "size": (8, 8)}
    with pytest.raises(ValueError, match=message):
        knn_regions(**arguments | change)
