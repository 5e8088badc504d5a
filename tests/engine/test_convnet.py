import tracemalloc

import numpy as np
import pytest
from scipy.signal import correlate

from engine.networks import layers
from engine.networks.convnet import ConvNet, centered
from engine.networks.convnet_training import (
    Weights,
    backpropagate,
    flipped_and_shifted,
    folded,
    forward,
    train_convnet,
)
from engine.networks.patches import Field, patch, peaks, receptive_field, strongest_patches
from sources import shipped_convnet

NOISE = np.random.default_rng(0).integers(0, 256, (40, 32, 32, 3), np.uint8)


def small_weights(random):
    filters = [random.normal(size=shape) for shape in [(2, 5, 5, 3), (3, 3, 3, 2), (4, 3, 3, 3)]]
    biases = [random.normal(0, 0.3, len(each)) for each in filters]
    return Weights(filters, biases, random.normal(size=(3, 4)), random.normal(size=3))


@pytest.mark.parametrize("side", [3, 5])
def test_convolution_is_scipys(side):
    random = np.random.default_rng(side)
    maps, filters = random.normal(size=(2, 6, 8, 3)), random.normal(size=(4, side, side, 3))
    expected = [[correlate(image, each, "same")[..., 1] for each in filters] for image in maps]
    assert layers.convolve(maps, filters) == pytest.approx(np.moveaxis(expected, 1, 3))


def test_pooling_keeps_the_largest_and_passes_a_gradient_back_once():
    maps = np.array([[1.0, 7, 3, 3], [2, 0, 3, 3]]).reshape(1, 2, 4, 1)
    pooled = layers.pool(maps)
    assert pooled.ravel().tolist() == [7, 3]
    assert layers.pool_backward(maps, pooled, pooled * 10).ravel().tolist() == [0, 70, 30, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("seed", range(2))
def test_every_gradient_matches_a_finite_difference(seed):
    random = np.random.default_rng(seed)
    weights, targets = small_weights(random), random.dirichlet(np.ones(3), 3)
    x = random.normal(size=(3, 16, 16, 3))
    x[0, :10] = 1  # a plain sky makes ties in pooling
    for parameter, gradient in zip(weights.arrays(), backpropagate(weights, x, targets)[1], strict=True):
        for index, value in np.ndenumerate(parameter.copy()):
            losses = []
            for nudge in (1e-6, -1e-6):
                parameter[index] = value + nudge
                losses.append(backpropagate(weights, x, targets)[0])
            parameter[index] = value
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


def test_the_folded_network_computes_what_training_did():
    weights = small_weights(np.random.default_rng(0))
    expected = forward(weights, centered(NOISE))[-1].output.mean(axis=(1, 2))
    assert folded(weights, [NOISE], np.arange(3)).features(NOISE) == pytest.approx(expected, abs=1e-4)


def test_images_are_moved_up_to_two_pixels_and_mirrored_only_sideways():
    images = np.zeros((1000, 32, 32, 3), np.uint8)
    images[:, 10, 8] = 255
    places = np.argwhere(flipped_and_shifted(images, np.random.default_rng(0))[..., 0])
    expected = {(row, column) for row in range(8, 13) for column in [*range(6, 11), *range(21, 26)]}
    assert len(places) == 1000 and {(row, column) for _, row, column in places} == expected


def test_training_tells_upright_stripes_from_level_ones():
    images = NOISE // 2
    images[::2, ::4] += 100
    images[1::2, :, ::4] += 100
    names = np.array(["level", "upright"] * 20)
    *_, last = train_convnet(images[:10], names[:10], epochs=8)
    assert (last.step, last.steps) == (8, 8)
    assert ConvNet.from_arrays(last.snapshot().to_arrays()).accuracy(images[10:], names[10:]) == 1


def test_memory_does_not_grow_with_the_images():
    network, images = shipped_convnet(), np.tile(NOISE, (15, 1, 1, 1))
    tracemalloc.start()
    network.features(images)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 30e6  # the activations of all 600 would take 150 MB


@pytest.mark.parametrize(
    ("layer", "row", "column", "side"), [(0, 9, 31, 5), (1, 5, 8, 10), (2, 3, 4, 20), (3, 0, 3, 40)]
)
def test_a_receptive_field_is_exactly_the_pixels_that_reach_a_unit(layer, row, column, side):
    # With positive filters and a gray image, a unit answers if and only if it sees a white pixel.
    filters = [np.ones((1, *each.shape[1:3], 1)) for each in shipped_convnet().filters]
    filters[0] = filters[0].repeat(3, axis=3)
    network = ConvNet(filters, [np.zeros(1)] * 4, np.ones((1, 1)), np.zeros(1), np.arange(1))
    images = np.full((1024, 32, 32, 3), 128, np.uint8)
    images.reshape(1024, 1024, 3)[np.arange(1024), np.arange(1024)] = 255
    reached = network.activations(images)[layer][:, row, column, 0].reshape(32, 32) > 0
    field = receptive_field(network, layer, row, column)
    rows, columns = np.indices((32, 32)) - np.array([field.top, field.left])[:, None, None]
    assert field.side == side
    assert np.array_equal(reached, (rows >= 0) & (rows < side) & (columns >= 0) & (columns < side))


@pytest.mark.parametrize("layer", range(4))
def test_peaks_point_at_the_largest_activations(layer):
    network = shipped_convnet()
    maps, found = network.activations(NOISE)[layer], peaks(network, NOISE, layer)
    at_peaks = maps[np.arange(len(NOISE))[:, None], found.rows, found.columns, np.arange(maps.shape[3])]
    assert found.strengths == pytest.approx(maps.max(axis=(1, 2)), abs=1e-4)
    assert found.strengths == pytest.approx(at_peaks, abs=1e-4)


def test_the_strongest_patches_give_the_strongest_answers():
    network = shipped_convnet()
    found = peaks(network, NOISE, 0)
    unit = found.strengths.min(axis=0).argmax()
    patches = strongest_patches(network, NOISE, 0, found, unit, count=30)
    answers = (centered(patches) * network.filters[0][unit]).sum(axis=(1, 2, 3)) + network.biases[0][unit]
    assert answers == pytest.approx(np.sort(found.strengths[:, unit])[::-1][:30], abs=1e-4)
    silent = found._replace(strengths=0 * found.strengths)
    assert strongest_patches(network, NOISE, 0, silent, unit).shape == (0, 5, 5, 3)


def test_a_patch_is_gray_beyond_the_border():
    piece = patch(NOISE[0], Field(top=-2, left=29, side=5))
    assert np.array_equal(piece[2:, :3], NOISE[0, :3, 29:])
    assert (piece[:2] == 128).all() and (piece[:, 3:] == 128).all()


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda network: peaks(network, NOISE, 4), "layer must be from 0 to 3"),
        (lambda network: receptive_field(network, -1), "layer must be"),
        (lambda network: strongest_patches(network, NOISE, 0, peaks(network, NOISE, 0), 32), "0 to 31"),
        (lambda network: strongest_patches(network, NOISE, 0, peaks(network, NOISE[:2], 0), 0), "2 images"),
        (lambda network: ConvNet.from_arrays({}), "filters_0"),
        (lambda network: next(train_convnet(NOISE, [0, 1])), "as many labels"),
    ],
)
def test_bad_input_is_refused(use, message):
    with pytest.raises(ValueError, match=message):
        use(shipped_convnet())
