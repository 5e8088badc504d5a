from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from engine.datasets import make_points
from engine.imbalance import REGULARIZATION, fit_around, thinned
from engine.losses import softmax


def test_thinning_keeps_the_other_classes_and_at_least_one_point():
    labels = np.arange(300) % 3
    half, tenth, none = (thinned(labels, 1, share) for share in (0.5, 0.1, 0))
    assert np.bincount(labels[tenth]).tolist() == [100, 10, 100]
    assert np.bincount(labels[none]).tolist() == [100, 1, 100]
    assert half[tenth].all()  # so a slider only ever takes points away


@pytest.mark.parametrize("seed", range(5))
def test_a_rare_class_loses_about_the_log_of_its_share_and_the_bias_moves_the_border(seed):
    points, labels = make_points("blobs", 2000, noise=0.7, classes=2, seed=seed)
    kept, centre = thinned(labels, 1, 0.1), points.mean(axis=0)
    before, after = fit_around(centre, points, labels), fit_around(centre, points[kept], labels[kept])
    assert np.diff(after.bias - before.bias)[0] == pytest.approx(np.log(0.1), abs=0.4)
    won = [model.predict(points).mean() for model in (before, after, replace(after, bias=before.bias))]
    assert won[1] < won[0] - 0.1
    assert won[2] == pytest.approx(won[0], abs=0.02)


@pytest.mark.parametrize("share", [1, 0.1, 0])
@pytest.mark.parametrize("shape, classes", [("xor", 2), ("rings", 2), ("blobs", 3), ("spiral", 10)])
def test_the_fit_is_the_best_one_as_scikit_learn_finds_it(shape, classes, share):
    points, labels = make_points(shape, 300, noise=0.5, classes=classes, seed=1)
    kept = thinned(labels, 1, share)
    model = fit_around(points.mean(axis=0), points[kept], labels[kept])
    x = points[kept] / (points[kept].std(axis=0) * 2**0.5)
    rows_per_peer_row = 2 if classes == 2 else 1  # for two classes, it keeps only the rows' difference
    peer = LogisticRegression(C=rows_per_peer_row / (REGULARIZATION * len(x)), tol=1e-10, max_iter=10_000)
    expected = peer.fit(x, labels[kept]).predict_proba(x)
    assert softmax(model.scores(points[kept])) == pytest.approx(expected, abs=1e-5)
