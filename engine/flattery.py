"""How much a test score overstates, once the test set has been used to choose k."""

import numpy as np

from .datasets import make_points
from .splits import accuracy_on_part

TRAINING_POINTS = 150
FRESH_POINTS = 300
CANDIDATES = np.arange(1, 51)


def try_every_k(shape: str, noise: float, test_size: int, seed: int) -> np.ndarray:
    """One new data set. (2, candidates): accuracy on its test set and on fresh points, k in random order."""
    random = np.random.default_rng(seed)
    X, y = make_points(shape, TRAINING_POINTS + test_size + FRESH_POINTS, noise, seed=seed)
    train, test, fresh = np.split(random.permutation(len(y)), [TRAINING_POINTS, -FRESH_POINTS])
    ks = random.permutation(CANDIDATES).tolist()
    return np.array([accuracy_on_part(X, y, train, part, ks, "l2") for part in (test, fresh)])


def keep_the_best(on_test: np.ndarray, on_fresh: np.ndarray, peeks: int) -> tuple[np.ndarray, np.ndarray]:
    """Both are (seeds, candidates). For each seed: the score reported, and what that k delivers."""
    seeds = np.arange(len(on_test))
    chosen = on_test[:, :peeks].argmax(axis=1)  # the mistake: the test set picks k
    return on_test[seeds, chosen], on_fresh[seeds, chosen]


def margin_of_luck(gaps: np.ndarray) -> float:
    """Two standard errors: a mean gap below this may be chance."""
    return float(2 * gaps.std() / np.sqrt(len(gaps)))


def histogram(gaps: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
    """The bins' centers, their counts and their width. A gap of 0 is no flattery, so it falls below 0."""
    width = max(1, round(gaps.std() / 2.5))
    bins, counts = np.unique(np.ceil(gaps / width), return_counts=True)
    return (bins - 0.5) * width, counts, width


def means_by_peeks(on_test: np.ndarray, on_fresh: np.ndarray) -> np.ndarray:
    """(candidates, 2): the mean reported and delivered score after 1 peek, 2 peeks and so on."""
    return np.mean([keep_the_best(on_test, on_fresh, peeks + 1) for peeks in range(on_test.shape[1])], axis=2)
