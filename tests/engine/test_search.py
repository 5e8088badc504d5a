"""Every fast search gives brute force's neighbors, in its order."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Thread

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import KNearestNeighbors
from engine.distances import DISTANCES, nearest_first
from engine.fast import batches, search
from engine.fast.search import block_sums, bounded, rounded, subspace, tiles

both_metrics = pytest.mark.parametrize("metric", DISTANCES)
seeds = st.integers(0, 2**32)


def noise(rng, count, width):
    return rng.integers(0, 256, (count, width))


def smooth(rng, count, width):
    waves = np.sin(np.arange(width) * rng.uniform(0, 0.3, (4, 1)))
    return (128 + rng.normal(0, 40, (count, 4)) @ waves + rng.normal(0, 2, (count, width))).clip(0, 255)


def duplicates(rng, count, width):
    return smooth(rng, 9, width)[rng.integers(0, 9, count)]


def constant(rng, count, width):
    """Here the bounds equal the distances, so a bound that is rounded up loses a neighbor."""
    return rng.integers(0, 256, (count, 1)).repeat(width, axis=1)


def identical(rng, count, width):
    return np.full((count, width), rng.choice([0, 128, 255]))


def nearly_white(rng, count, width):
    return 255 - (rng.random((count, width)) < 2 / width)


def black_and_white(rng, count, width):
    return 255 * (smooth(rng, count, width) > 128)


KINDS = [noise, smooth, duplicates, constant, identical, nearly_white, black_and_white]


@pytest.fixture(scope="module", autouse=True)
def index_small_sets_too():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(block_sums, "MIN_ROWS_FOR_SUMS", 200)
        patch.setattr(subspace, "MIN_ROWS_FOR_SUMMARIES", 200)
        patch.setattr(search, "MIN_WIDTH_FOR_BYTES", 32)
        patch.setattr(tiles, "TILE_ROWS", 256)
        yield


def assert_equals_integer_brute_force(knn, X, Q, k):
    rows = X.reshape(len(X), -1).astype(np.int32)
    for query, indices, distances in zip(Q, *knn.neighbors(Q, k), strict=True):
        gaps = np.abs(rows - query.ravel().astype(np.int32))
        totals = (gaps if knn.metric == "l1" else gaps * gaps).sum(axis=1, dtype=np.int64)
        nearest = np.argsort(totals, kind="stable")[:k]
        assert indices.tolist() == nearest.tolist()
        assert distances.tolist() == (totals if knn.metric == "l1" else np.sqrt(totals))[nearest].tolist()


def assert_equals_measuring_every_row(X, Q, k, metric, first=None):
    knn = trained(X, metric).first(first or len(X))
    for query, indices, distances in zip(Q, *knn.neighbors(Q, k), strict=True):
        every_distance = DISTANCES[metric](X[:first], query)
        assert indices.tolist() == nearest_first(query, every_distance)[:k].tolist()
        assert distances.tolist() == every_distance[indices].tolist()


def trained(X, metric):
    return KNearestNeighbors(1, metric).train(X, np.zeros(len(X), int))


@both_metrics
@given(
    kind=st.sampled_from(KINDS),
    shape=st.sampled_from([(1,), (2,), (31,), (32,), (37,), (8, 8, 3), (7, 5, 3), (3, 9, 9), (1031,)]),
    count=st.sampled_from([1, 7, 199, 513, 1300]),
    query_count=st.sampled_from([1, 2, 9]),
    dtype=st.sampled_from([np.uint8, np.int64, np.float32]),
    seed=seeds,
)
def test_pixels_of_any_shape_and_any_prefix(metric, kind, shape, count, query_count, dtype, seed):
    rng = np.random.default_rng(seed)
    images = kind(rng, count + query_count, np.prod(shape)).astype(np.uint8).astype(dtype).reshape(-1, *shape)
    X, Q = images[:count], images[count:]
    knn = trained(X, metric)
    for n in (count, rng.integers(1, count + 1)):
        for k in (1, min(n, 10), rng.integers(1, n + 1)):
            assert_equals_integer_brute_force(knn.first(n), X[:n], Q, k)


@both_metrics
@pytest.mark.parametrize("kind", KINDS)
def test_full_size_images_with_queries_of_every_kind(metric, kind):
    rng = np.random.default_rng(1)
    X = kind(rng, 1100, 3072).astype(np.uint8)
    Q = np.vstack([X[-3:], *(other(rng, 1, 3072) for other in KINDS)]).astype(np.uint8)
    assert_equals_integer_brute_force(trained(X, metric), X, Q, 5)


@both_metrics
def test_sums_too_large_for_32_bits(metric):
    X = np.array([0, 255, 254, 1, 128], np.uint8)[:, None].repeat(70_000, axis=1)
    assert_equals_integer_brute_force(trained(X, metric), X, X, 5)


@both_metrics
@pytest.mark.parametrize("width", [20, 40])
def test_more_queries_than_one_batch_holds(metric, width, monkeypatch):
    monkeypatch.setattr(subspace, "BOUNDS_AT_ONCE", 100_000)
    monkeypatch.setattr(bounded, "BOUNDS_AT_ONCE", 100_000)
    monkeypatch.setattr(tiles, "PIECE_BYTES", 20_000)
    images = smooth(np.random.default_rng(2), 3100, width).astype(np.uint8)
    assert_equals_integer_brute_force(trained(images[:2000], metric), images[:2000], images[2000:], 3)


@both_metrics
@pytest.mark.parametrize("outside", [-1, 256, 1000])
def test_queries_that_are_not_bytes_among_rows_that_are(metric, outside):
    images = smooth(np.random.default_rng(3), 305, 64).astype(int)
    images[300:, 7] = outside
    assert_equals_integer_brute_force(trained(images[:300], metric), images[:300], images[300:], 4)


@both_metrics
@given(
    width=st.sampled_from([1, 2, 2, 3, 7, 8, 40]),
    count=st.sampled_from([3, 60, 300, 700]),
    k=st.sampled_from([1, 2, 15, 99]),
    on_a_grid=st.booleans(),
    scale=st.sampled_from([1e-170, 1e-9, 0.1, 1, 1e120]),
    offset=st.sampled_from([0, 1e6, 1e13]),
    seed=seeds,
)
def test_real_numbers_of_any_size(metric, width, count, k, on_a_grid, scale, offset, seed):
    values = np.random.default_rng(seed).normal(0, 3, (count + 70, width))
    values = ((values.round() if on_a_grid else values) + offset) * scale
    assert_equals_measuring_every_row(values[:count], values[-80:], min(k, count), metric)


@both_metrics
def test_points_that_only_rounding_tells_apart_come_in_row_order(metric):
    indices, _ = trained([[0.1 + 0.2, 0], [0.3, 0], [0, 0.3], [9, 9]], metric).neighbors([[0, 0]], 2)
    assert indices.tolist() == [[0, 1]]


@both_metrics
def test_cifar_at_the_depth_that_the_pages_use(cifar, metric):
    X = cifar.train_images[:8000]
    assert_equals_integer_brute_force(trained(X, metric), X, cifar.test_images[:3], 99)


@pytest.mark.parametrize("cores", [1, 2, 4])
@pytest.mark.parametrize("query_count", [1, 3, 9])
def test_the_caller_is_one_of_the_workers_so_one_core_needs_no_thread(cores, query_count, monkeypatch):
    started, start = [], Thread.start
    monkeypatch.setattr(batches, "CORES", cores)
    monkeypatch.setattr(Thread, "start", lambda thread: (started.append(thread), start(thread)))
    X = smooth(np.random.default_rng(6), 300, 64).astype(np.uint8)
    assert_equals_integer_brute_force(trained(X, "l1"), X, X[:query_count], 3)
    assert len(started) < min(cores, query_count)


@both_metrics
def test_fifty_thousand_neighbors_with_ties_come_in_order(metric):
    """Their ranks times their number do not fit the 32 bits that a browser's integers have."""
    X = np.append(np.arange(50_000), 0)
    assert trained(X, metric).neighbors([0], len(X))[0][0].tolist() == np.argsort(X, kind="stable").tolist()


@both_metrics
def test_threads_can_share_a_classifier(metric):
    images = smooth(np.random.default_rng(4), 3200, 192).astype(np.uint8)
    knn = trained(images[:3000], metric)
    jobs = [(knn.first(3000 - 50 * n), images[3000 + 5 * n : 3005 + 5 * n]) for n in range(40)]

    def search(job):
        return job[0].neighbors(job[1], 7)[0].tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(search, jobs)) == list(map(search, jobs))


@both_metrics
@pytest.mark.parametrize(("width", "unit"), [(32, 1), (32, 0.5), (2, 0.5)])
def test_memory_does_not_grow_with_the_table_of_all_distances(metric, width, unit):
    rng = np.random.default_rng(5)
    knn = trained(smooth(rng, 2000, width).round() * unit, metric)

    def peak(query_count):
        Q = smooth(rng, query_count, width).round() * unit
        tracemalloc.start()
        knn.neighbors(Q)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(3200) - peak(1600) < 1600 * 2000 * 4 / 2


@pytest.mark.parametrize("metric", DISTANCES)
@given(
    kind=st.sampled_from(KINDS),
    rescale=st.sampled_from([lambda x: x / 255, lambda x: x / np.float32(255), lambda x: (x - 127.3) / 64]),
    k=st.integers(1, 12),
    stray=st.sampled_from([0, 0, 1e-7, 0.3]),
    seed=st.integers(0, 99),
)
def test_pixels_rescaled_to_fractions(metric, kind, rescale, k, stray, seed):
    pixels = kind(np.random.default_rng(seed), 270, 48).astype(np.uint8)
    pixels[0, :2] = 0, 255
    X, Q = np.split(rescale(pixels), [260])
    assert_equals_measuring_every_row(X, Q + stray, k, metric)


def with_outliers(rng, count, width):
    values = rng.normal(size=(count, width))
    values[rng.integers(count, size=4), rng.integers(width, size=4)] = 10.0 ** rng.integers(1, 30, 4)
    return values


FEATURES = [
    *KINDS,
    with_outliers,
    lambda rng, *shape: rng.normal(size=shape),
    lambda rng, *shape: rng.standard_cauchy(shape),
    lambda rng, *shape: rng.normal(size=shape) / np.arange(1, shape[1] + 1),  # like principal components
    lambda rng, *shape: rng.normal(size=shape) + 1e5 * rng.integers(0, 2, (shape[0], 1)),  # far clusters
    lambda rng, *shape: rng.random(shape) * (rng.random(shape) < 0.01),
    lambda rng, *shape: rng.integers(0, 3, shape) / 10,  # ties that rounding blurs
]


@both_metrics
@pytest.mark.parametrize("kind", FEATURES)
@settings(max_examples=12)
@given(
    width=st.sampled_from([2, 5, 31, 96, 530]),
    form=st.sampled_from([np.float32(1), np.float32(1e-30), 1.0, 1e-162, 1e-300, 1e100]),
    stray=st.sampled_from([1, 1, -1.5, 1e6]),
    as_bytes=st.booleans(),
    seed=seeds,
)
def test_features_of_every_kind(metric, kind, width, form, stray, as_bytes, seed):
    rng = np.random.default_rng(seed)
    values = kind(rng, 1010, width).astype(type(form)) * form
    X, Q = values[:1001], values[998:] * stray
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rounded.ByteRounding, "is_fine", lambda _: as_bytes)  # either way must be exact
        for first in (len(X), rng.integers(1, len(X))):
            assert_equals_measuring_every_row(X, Q, min(rng.choice([1, 10, 300]), first), metric, first)


@both_metrics
@pytest.mark.parametrize("kind", FEATURES)
def test_no_bound_rules_out_a_row_at_its_own_distance(metric, kind):
    X, Q = np.split(kind(np.random.default_rng(7), 340, 21).astype(float), [300])
    bounds = search.BOUNDS[metric](X)
    table = np.empty((len(Q), len(X)), bounds.dtype)
    bounds.fill(table, Q)
    for row, column in zip(X, table.T, strict=True):
        assert (column <= bounds.limits(Q, DISTANCES[metric](Q, row) * bounded.SLIGHTLY_MORE)).all()


@both_metrics
@pytest.mark.parametrize("width", [24, 300])
@pytest.mark.parametrize("outlier", [0, 1e9])
def test_few_rows_are_measured_in_full(metric, width, outlier, monkeypatch):
    X, Q = np.split(smooth(np.random.default_rng(8), 4020, width) / 7, [4000])
    X[5, 5], measured, distance = outlier, [], DISTANCES[metric]
    monkeypatch.setitem(DISTANCES, metric, lambda a, b: measured.append(found := distance(a, b)) or found)
    knn = trained(X, metric)
    measured.clear()
    knn.neighbors(Q, 5)
    assert 5 * len(Q) <= sum(each.size for each in measured) < len(Q) * len(X) / 20
