import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import log_loss

from engine.linear import loss_and_gradients
from engine.losses import LOSSES, hinge_loss, linear_scores, softmax, softmax_loss


def test_the_four_pixel_example_of_the_lecture():
    W = np.array([[0.2, -0.5, 0.1, 2], [1.5, 1.3, 2.1, 0], [0, 0.25, 0.2, -0.3]])
    x = np.array([56, 231, 24, 2], np.uint8)
    assert linear_scores(W, x, np.array([1.1, 3.2, -1.2])) == pytest.approx([-96.8, 437.9, 60.75])


def test_the_hinge_losses_of_the_lecture():
    scores = np.array([[3.2, 5.1, -1.7], [1.3, 4.9, 2.0], [2.2, 2.5, -3.1]])
    assert hinge_loss(scores, np.arange(3))[0] == pytest.approx([2.9, 0, 12.9])


@pytest.mark.parametrize(("loss", "published"), [("svm", 1.58), ("softmax", 1.04)])
def test_both_losses_on_the_same_scores(loss, published):
    losses, _ = LOSSES[loss](np.array([[-2.85, 0.86, 0.28]]), np.array([2]))
    assert losses == pytest.approx([published], abs=0.005)


def test_large_float32_scores_do_not_overflow():
    scores = np.array([90, 2, -2], np.float32)
    assert softmax(scores) == pytest.approx([1, 0, 0])
    assert softmax_loss(10 * scores[None], np.array([2]))[0] == pytest.approx([920])


@given(st.integers(0, 1000))
def test_softmax_loss_is_scikit_learns_log_loss(seed):
    rng = np.random.default_rng(seed)
    scores, labels = rng.normal(0, 3, (8, 4)), rng.integers(4, size=8)
    expected = log_loss(labels, softmax(scores), labels=range(4))
    assert softmax_loss(scores, labels)[0].mean() == pytest.approx(expected)


@pytest.mark.parametrize("loss", LOSSES.values())
@given(seed=st.integers(0, 1000))
def test_gradients_match_finite_differences(loss, seed):
    rng = np.random.default_rng(seed)
    W, b, x = rng.normal(size=(3, 4)), rng.normal(size=3), rng.normal(size=(6, 4))
    arguments = W, b, x, rng.integers(3, size=6), loss, 0.3
    before, gradients = loss_and_gradients(*arguments)
    for parameter, gradient in zip((W, b), gradients, strict=True):
        for index in np.ndindex(parameter.shape):
            parameter[index] += 1e-7
            slope = (loss_and_gradients(*arguments)[0] - before) / 1e-7
            parameter[index] -= 1e-7
            assert gradient[index] == pytest.approx(slope, abs=1e-5)
