import numpy as np
import pytest

from engine.descent import DivergedError, descend, shuffled_batches


def fit_a_line(step_size, epochs):
    x = np.linspace(-1, 1, 40)
    slope, intercept = np.zeros(1), np.zeros(1)

    def objective(batch):
        errors = slope * x[batch] + intercept - (3 * x[batch] - 2)
        return np.mean(errors**2) / 2, [np.mean(errors * x[batch]), np.mean(errors)]

    batches = shuffled_batches(40, 4, epochs, seed=0)
    steps = list(descend([slope, intercept], objective, batches, 4 * epochs, step_size))
    return slope[0], intercept[0], steps


def test_descent_fits_a_model_that_is_no_classifier():
    slope, intercept, steps = fit_a_line(0.2, epochs=60)
    assert (slope, intercept) == pytest.approx((3, -2), abs=1e-3)
    assert steps == list(range(1, 241))


def test_too_large_a_step_is_explained():
    with pytest.raises(DivergedError, match=r"step size of 50\b.*Try a smaller step size\.$"):
        fit_a_line(50, epochs=5)


def test_each_epoch_shows_every_example_once_in_a_new_order():
    first, second = np.concatenate(list(shuffled_batches(23, 4, 2, seed=0))).reshape(2, 23).tolist()
    assert sorted(first) == sorted(second) == list(range(23))
    assert first != second
