import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_blobs

from engine import DivergedError, LinearClassifier, train_with_checkpoints
from engine.checkpoints import checkpoint_steps

POINTS, LABELS = make_blobs(1500, centers=10, random_state=0)
SPLITS = POINTS[:1200], LABELS[:1200], POINTS[1200:], LABELS[1200:]


@pytest.fixture(scope="module")
def run():
    return list(train_with_checkpoints(LinearClassifier(epochs=10), *SPLITS))


def test_the_start_is_untrained_with_a_loss_of_ln_10(run):
    assert (run[0].epoch, run[0].loss) == (0, pytest.approx(np.log(10)))
    assert np.all(run[0].model.templates() == 128)


def test_the_end_is_what_train_gives(run):
    trained = LinearClassifier(epochs=10).train(*SPLITS[:2])
    assert (len(run), run[-1].epoch, run[-1].step) == (36, 10, run[-1].steps)
    assert np.array_equal(run[-1].model.scores(POINTS), trained.scores(POINTS))
    assert run[-1].loss < run[0].loss / 4


def test_each_checkpoint_keeps_the_model_that_it_measured(run):
    for checkpoint in run:
        assert (checkpoint.train_count, checkpoint.validation_count) == (1000, 300)
        assert checkpoint.validation_accuracy == np.mean(checkpoint.model.predict(SPLITS[2]) == SPLITS[3])
        on_all = np.mean(checkpoint.model.predict(SPLITS[0]) == SPLITS[1])
        assert checkpoint.train_accuracy == pytest.approx(on_all, abs=0.03)
        assert not checkpoint.model.weights.flags.writeable


@given(st.integers(1, 100_000))
def test_checkpoints_span_the_run_and_are_denser_early(steps):
    chosen = sorted(checkpoint_steps(steps))
    assert (chosen[0], chosen[-1], len(chosen)) == (0, steps, min(36, steps + 1))
    assert chosen[1] - chosen[0] <= chosen[-1] - chosen[-2]


def test_a_long_run_can_be_left_early():
    run = train_with_checkpoints(LinearClassifier(epochs=10_000), *SPLITS)
    assert next(run).step == 0
    assert next(run).epoch < 1


def test_a_diverging_run_gives_its_start_and_then_stops():
    run = train_with_checkpoints(LinearClassifier(step_size=1e300), *SPLITS)
    assert next(run).step == 0
    with pytest.raises(DivergedError):
        next(run)


def test_a_bad_validation_split_is_refused():
    with pytest.raises(ValueError, match=r"300.*299"):
        next(train_with_checkpoints(LinearClassifier(), *SPLITS[:3], SPLITS[3][1:]))
