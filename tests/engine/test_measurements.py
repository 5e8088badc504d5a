import numpy as np
import pytest
from sklearn.decomposition import PCA

from engine.measurements import MEASUREMENTS, Measurer, first_of_each_class


def noise(count, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (count, 32, 32, 3), np.uint8)


def test_the_colors_of_an_image_that_is_half_black():
    image = np.zeros((32, 32, 3), np.uint8)
    image[:16] = 240, 200, 100  # sums of these would wrap around in uint8
    found = Measurer.for_images([image]).measure([image])
    expected = {"blueness": -60, "greenness": 15, "redness": 45, "brightness": 90, "contrast": 90}
    assert {name: found[name][0] for name in expected} == expected


@pytest.mark.parametrize("count", [3, 40])
def test_the_components_are_scikit_learns_for_new_images_too(count):
    images, new = noise(count), noise(5, seed=1)
    pca = PCA(2, svd_solver="full").fit(images.reshape(count, -1).astype(float))
    for batch in (images, new):
        found = Measurer.for_images(images).measure(batch)
        components = np.column_stack([found["component-1"], found["component-2"]])
        assert components == pytest.approx(pca.transform(batch.reshape(len(batch), -1)), abs=1e-5)


def test_a_direction_in_which_nothing_varies_measures_zero():
    two = Measurer.for_images(noise(2)).measure(noise(3, seed=1))
    assert two["component-1"].all() and not two["component-2"].any()
    same = noise(1).repeat(7, axis=0)
    found = Measurer.for_images(same).measure(same)
    assert [np.ptp(found[name]) for name in MEASUREMENTS] == [0] * len(MEASUREMENTS)


def test_the_first_of_each_class_keep_their_order():
    assert first_of_each_class(np.array([2, 0, 1, 2, 2, 0, 3]), (3, 2, 0), 2).tolist() == [0, 1, 3, 5, 6]
