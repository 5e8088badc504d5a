import tracemalloc

import numpy as np

from engine.scaling import center_and_scale


def test_images_are_scaled_without_a_copy_of_them_in_floats():
    images = np.random.default_rng(0).integers(0, 256, (900, 32, 32, 3), np.uint8)
    tracemalloc.start()
    _, scale = center_and_scale(images)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * images.nbytes
    assert np.allclose(scale, np.full((32, 32, 3), np.sqrt(images.var(axis=0).sum())))
