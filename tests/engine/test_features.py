import numpy as np
import pytest

from engine import KNearestNeighbors, color_features, edge_features
from engine.feature_pictures import color_picture, edge_picture, grid_picture
from engine.features import histogram_colors
from sources import shipped_convnet

NOISE = np.random.default_rng(0).integers(0, 200, (70, 32, 32, 3), np.uint8)
ROWS, COLUMNS = np.indices((32, 32))
DESCRIPTIONS = [color_features, edge_features, shipped_convnet().features]


def gray(levels):
    return np.stack([levels] * 3, axis=-1).astype(np.uint8)


def test_colors_are_numpys_histogram():
    for image, features in zip(NOISE, color_features(NOISE), strict=True):
        counts, _ = np.histogramdd(image.reshape(-1, 3), bins=4, range=[(0, 256)] * 3)
        assert features**2 == pytest.approx(counts.ravel() / 1024, abs=1e-6)


def test_each_color_counts_in_its_own_bin():
    plain = np.broadcast_to(histogram_colors()[:, None, None], (64, 32, 32, 3))
    assert np.array_equal(color_features(plain), np.eye(64))


@pytest.mark.parametrize(
    ("levels", "shares"),
    [
        (4 * COLUMNS, {0: 1}),
        (200 - 4 * COLUMNS, {0: 1}),
        (4 * ROWS, {4: 0.5, 5: 0.5}),  # 90 degrees lie halfway from 80 to 100
        (4 * (ROWS + COLUMNS), {2: 0.75, 3: 0.25}),
        (4 * (31 - ROWS + COLUMNS), {6: 0.25, 7: 0.75}),
    ],
)
def test_a_ramp_has_one_direction_in_every_cell(levels, shares):
    expected = np.tile([shares.get(direction, 0) / 16 for direction in range(9)], 16)
    assert edge_features([gray(levels)])[0] ** 2 == pytest.approx(expected, abs=1e-6)


def test_an_edge_counts_in_its_own_cell():
    image = np.zeros((32, 32, 3), np.uint8)
    image[10:13, 26:29] = 255
    assert np.argwhere(edge_features([image]).reshape(4, 4, 9).any(axis=2)).tolist() == [[1, 3]]


def test_edges_ignore_brightness_and_colors_ignore_place():
    assert np.array_equal(edge_features(NOISE + 50), edge_features(NOISE))
    assert np.array_equal(color_features(np.roll(NOISE, 5, axis=2)), color_features(NOISE))


def test_a_blank_image_has_no_edges_and_black_pictures():
    (features,) = edge_features(np.full((1, 32, 32, 3), 77))
    assert not features.any() and not edge_picture(features).any() and not grid_picture(features).any()


@pytest.mark.parametrize("describe", DESCRIPTIONS)
def test_an_image_is_described_alike_in_any_company_and_dtype(describe):
    together = describe(NOISE)
    assert together.dtype == np.float32 and len(together) == len(NOISE)
    assert describe(NOISE[-1:].astype(float))[0] == pytest.approx(together[-1], abs=1e-4)


@pytest.mark.parametrize("describe", DESCRIPTIONS)
@pytest.mark.parametrize(
    ("images", "message"),
    [
        (NOISE[0], r"pass \[image\]"),
        (NOISE[:0], "N from 1 up"),
        (NOISE.transpose(0, 3, 1, 2), r"not \(70, 3, 32, 32\)"),
        (NOISE / 255, "whole numbers from 0 to 255"),
        (NOISE.astype(int) - 1, "from -1 to 198"),
        (NOISE * np.nan, "finite"),
        ("cat", "real numbers"),
    ],
)
def test_bad_images_are_refused(describe, images, message):
    with pytest.raises(ValueError, match=message):
        describe(images)


def test_the_color_picture_is_the_image_with_its_pixels_sorted():
    features = color_features(NOISE[:1])
    picture = color_picture(features[0])
    assert np.array_equal(color_features([picture]), features)
    assert (np.diff(picture.sum(axis=2, dtype=int).ravel()) <= 0).all()


@pytest.mark.parametrize("levels", [4 * COLUMNS, 4 * ROWS, 4 * (ROWS + COLUMNS), 4 * (31 - ROWS + COLUMNS)])
def test_strokes_run_along_the_edges(levels):
    cell = edge_picture(edge_features([gray(levels)])[0])[:32, :32, 0]
    assert levels[cell > 128].std() < 0.25 * levels.std()


def test_the_grid_has_a_pixel_for_each_feature():
    assert grid_picture(np.array([0, 1, 5.0]), columns=2)[..., 0].tolist() == [[0, 51], [255, 0]]


@pytest.mark.parametrize(("describe", "least"), [(color_features, 0.35), (edge_features, 0.48)])
def test_accuracy_on_cifar(cifar, describe, least):
    knn = KNearestNeighbors(10).train(describe(cifar.train_images), cifar.train_labels)
    assert knn.score(describe(cifar.test_images), cifar.test_labels) >= least
