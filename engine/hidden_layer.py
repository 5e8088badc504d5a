"""Two linear classifiers with a bend between them: f(x) = W2 max(0, W1 x + b1) + b2."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labeled, check_whole
from .descent import descend, shuffled_batches
from .losses import linear_scores, softmax_loss
from .scaling import center_and_scale

STEPS = 600
STEP_SIZE = 0.3
BATCH_SIZE = 200


class Network(NamedTuple):
    W1: np.ndarray  # (units, D): each hidden unit is a line
    b1: np.ndarray
    W2: np.ndarray  # (classes, units): a linear classifier of what the units say
    b2: np.ndarray

    def hidden(self, x: np.ndarray) -> np.ndarray:
        return np.maximum(0, linear_scores(self.W1, x, self.b1))  # 0 on one side of each line

    def scores(self, x: np.ndarray) -> np.ndarray:
        return linear_scores(self.W2, self.hidden(x), self.b2)


def backpropagate(network: Network, x: np.ndarray, labels: np.ndarray) -> tuple[float, list[np.ndarray]]:
    """The mean softmax loss, and its gradients on W1, b1, W2 and b2."""
    hidden = network.hidden(x)
    losses, on_scores = softmax_loss(linear_scores(network.W2, hidden, network.b2), labels)
    on_scores /= len(x)
    on_hidden = (on_scores @ network.W2) * (hidden > 0)  # a unit that is off passes nothing back
    gradients = [on_hidden.T @ x, on_hidden.sum(axis=0), on_scores.T @ hidden, on_scores.sum(axis=0)]
    return float(losses.mean()), gradients


def train_network(X: ArrayLike, y: ArrayLike, units: int = 16, seed: int = 0) -> Iterator[Network]:
    """The network before training and after each of STEPS steps, in the units of X: (N, D).

    It has a score for each label in y, lowest label first.
    """
    examples, y = as_labeled(X, y)
    check_whole("units", units, least=1)
    check_whole("seed", seed, least=0)
    classes, labels = np.unique(y, return_inverse=True)
    rows = examples.reshape(len(examples), -1)
    mean, scale = center_and_scale(rows)
    x = (rows - mean) / scale

    # Units that started alike would get the same gradients and stay alike.
    random = np.random.default_rng(seed)
    W1, b1 = random.normal(0, 1, (units, x.shape[1])), random.normal(0, 0.5, units)
    network = Network(W1, b1, random.normal(0, 0.01, (len(classes), units)), np.zeros(len(classes)))

    def snapshot() -> Network:
        return Network(W1 / scale, b1 - W1 @ (mean / scale), network.W2.copy(), network.b2.copy())

    def objective(batch: np.ndarray) -> tuple[float, list[np.ndarray]]:
        return backpropagate(network, x[batch], labels[batch])

    yield snapshot()
    batches = shuffled_batches(len(x), -(-len(x) // BATCH_SIZE), STEPS, seed)
    for _ in descend(network, objective, batches, STEPS, STEP_SIZE):
        yield snapshot()
