"""Softmax training on CIFAR-10 beside scikit-learn's LogisticRegression: python -m benchmarks.training

The peer gets centered, scaled float32 pixels, and the fewest iterations that reach the goal. Preparing
either is not timed. Our time starts from the raw uint8 images.
"""

import math
import warnings
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from engine import LinearClassifier
from sources import ImageSet, load_cifar10

from .timing import Row, print_rows, required_cifar10, usual_seconds

GOAL = 0.40
MOST_ITERATIONS = 60


def rows() -> Iterator[Row]:
    data = load_cifar10(required_cifar10())
    yield _row(data, 50_000, goal=GOAL, target=4)
    yield _row(data, 5_000)


def _row(data: ImageSet, count: int, goal: float | None = None, target: float | None = None) -> Row:
    """With no goal given, the peer must reach our accuracy, rounded down to a whole percent."""
    images, labels = data.train_images[:count], data.train_labels[:count]
    ours = np.mean(LinearClassifier().train(images, labels).predict(data.test_images) == data.test_labels)
    goal = goal or math.floor(100 * ours) / 100
    if ours < goal:
        raise SystemExit(f"The defaults reached {ours:.1%}, short of {goal:.0%}: there is nothing to time.")

    mean = images.mean(axis=0).astype(np.float32)
    train, test = (((split - mean) / 64).reshape(len(split), -1) for split in (images, data.test_images))

    def fit(iterations: int) -> LogisticRegression:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return LogisticRegression(max_iter=iterations).fit(train, labels)

    iterations, theirs = _fewest_iterations(lambda n: fit(n).score(test, data.test_labels), goal)
    return Row(
        f"softmax training, {count:,} images, to {ours:.1%}",
        usual_seconds(lambda: LinearClassifier().train(images, labels)),
        f"LogisticRegression, {iterations} iterations, to {theirs:.1%}",
        usual_seconds(lambda: fit(iterations)),
        target,
    )


def _fewest_iterations(accuracy_after: Callable[[int], float], goal: float) -> tuple[int, float]:
    """Or, if the goal is never reached, the best. Accuracy does not rise steadily, so each count is tried."""
    accuracies = {}
    for iterations in range(1, MOST_ITERATIONS + 1):
        accuracies[iterations] = accuracy_after(iterations)
        if accuracies[iterations] >= goal:
            break
    return max(accuracies.items(), key=lambda item: item[1])


if __name__ == "__main__":
    print_rows(rows())
