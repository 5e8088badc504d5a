import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays
from sklearn.metrics import pairwise_distances

from engine.pixel_distance import absolute_difference, distance_terms

images = arrays(np.uint8, (4, 4, 3))


def test_the_difference_does_not_wrap_around():
    difference = absolute_difference(np.uint8([9, 200]), np.uint8([10, 10]))
    assert difference.tolist() == [1, 190]
    assert difference.dtype == np.uint8


@given(images, images)
def test_the_terms_add_up_to_scikit_learns_distances(a, b):
    rows = a.reshape(1, -1).astype(float), b.reshape(1, -1).astype(float)
    assert distance_terms(a, b, "l1").sum() == pairwise_distances(*rows, "manhattan").item()
    assert distance_terms(a, b, "l2").sum() ** 0.5 == pytest.approx(pairwise_distances(*rows).item())
