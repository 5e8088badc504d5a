"""Learning a ConvNet's filters from labeled images."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ..checks import as_labels, check_whole
from ..descent import descend, shuffled_batches
from ..images import as_images
from ..losses import linear_scores, softmax
from ..progress import Progress
from . import layers
from .convnet import ConvNet, centered

FILTER_SHAPES = [(32, 5, 5, 3), (64, 3, 3, 32), (128, 3, 3, 64), (192, 3, 3, 128)]
EPOCHS = 10
BATCH_SIZE = 100
STEP_SIZE = 0.1
REGULARIZATION = 5e-4
SMOOTHING = 0.1  # the share of each label that is spread over all classes, against overconfidence
MAX_SHIFT = 2
MEASURED_BATCHES = 50


class Weights(NamedTuple):
    filters: list[np.ndarray]
    biases: list[np.ndarray]
    W: np.ndarray  # (classes, units of the last layer)
    b: np.ndarray

    def arrays(self) -> list[np.ndarray]:
        return [*self.filters, *self.biases, self.W, self.b]


class Trace(NamedTuple):
    """What one layer computed on the way forward, which the way back needs."""

    given: np.ndarray
    scores: np.ndarray
    pooled: np.ndarray
    mean: np.ndarray
    spread: np.ndarray
    output: np.ndarray


def forward(weights: Weights, maps: np.ndarray) -> list[Trace]:
    """ConvNet's layers, but each also normalizes its batch, which makes large steps safe."""
    traces = []
    for filters, bias in zip(weights.filters, weights.biases, strict=True):
        scores = layers.convolve(maps, filters)
        pooled = layers.pool(scores)
        mean, spread = layers.mean_and_spread(pooled)
        output = np.maximum(0, (pooled - mean) / spread + bias)
        traces.append(Trace(maps, scores, pooled, mean, spread, output))
        maps = output
    return traces


def backpropagate(weights: Weights, x: np.ndarray, targets: np.ndarray) -> tuple[float, list[np.ndarray]]:
    """The mean softmax loss against target probabilities (N, classes), and its gradients on arrays()."""
    traces = forward(weights, x)
    last = traces[-1].output
    features = last.mean(axis=(1, 2))
    scores = linear_scores(weights.W, features, weights.b)
    losses = np.logaddexp.reduce(scores, axis=1) - (targets * scores).sum(axis=1)

    on_scores = (softmax(scores) - targets) / len(x)
    gradients = Weights([], [], on_scores.T @ features, on_scores.sum(axis=0))
    on_output = (on_scores @ weights.W)[:, None, None] / (last.shape[1] * last.shape[2])
    for filters, trace in zip(weights.filters[::-1], traces[::-1], strict=True):
        on_normalized = on_output * (trace.output > 0)
        normalized = (trace.pooled - trace.mean) / trace.spread
        on_pooled = layers.normalize_backward(normalized, trace.spread, on_normalized)
        on_scores = layers.pool_backward(trace.scores, trace.pooled, on_pooled)
        gradients.biases.insert(0, on_normalized.sum(axis=layers.PLACES))
        gradients.filters.insert(0, layers.gradient_on_filters(trace.given, filters, on_scores))
        if trace is not traces[0]:  # the images are not learned
            on_output = layers.gradient_on_maps(filters, on_scores)
    return float(losses.mean()), gradients.arrays()


def flipped_and_shifted(images: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Each image moved a little, and half of them mirrored: new examples with the same labels."""
    margin = (MAX_SHIFT, MAX_SHIFT)
    padded = np.pad(images, [(0, 0), margin, margin, (0, 0)], mode="reflect")
    crops = sliding_window_view(padded, images.shape[1:], axis=(1, 2, 3))
    tops, lefts = random.integers(0, 2 * MAX_SHIFT + 1, (2, len(images)))
    moved = crops[np.arange(len(images)), tops, lefts, 0]
    return np.where(random.random((len(images), 1, 1, 1)) < 0.5, moved[:, :, ::-1], moved)


def folded(weights: Weights, batches: list[np.ndarray], classes: np.ndarray) -> ConvNet:
    """Normalizing by a fixed mean and spread, those of these images, only rescales a filter and its bias."""
    measured = [[(t.mean, t.spread) for t in forward(weights, centered(batch))] for batch in batches]
    filters, biases = [], []
    for layer, by_batch in enumerate(zip(*measured, strict=True)):
        mean, spread = np.mean(by_batch, axis=0)
        filters.append(weights.filters[layer] / spread[:, None, None, None])
        biases.append(weights.biases[layer] - mean / spread)
    return ConvNet(filters, biases, weights.W, weights.b, classes)


def train_convnet(
    images: ArrayLike, y: ArrayLike, epochs: int = EPOCHS, seed: int = 0
) -> Iterator[Progress[ConvNet]]:
    """Train one step at a time. The last Progress's snapshot() is the trained network."""
    images = as_images(images)
    classes, labels = np.unique(as_labels(y, len(images)), return_inverse=True)
    check_whole("epochs", epochs, least=1)
    check_whole("seed", seed, least=0)
    targets = (1 - SMOOTHING) * np.eye(len(classes), dtype=np.float32) + SMOOTHING / len(classes)

    random = np.random.default_rng(seed)
    weights = Weights(
        [random.normal(0, np.prod(shape[1:]) ** -0.5, shape).astype(np.float32) for shape in FILTER_SHAPES],
        [np.zeros(shape[0], np.float32) for shape in FILTER_SHAPES],
        np.zeros((len(classes), FILTER_SHAPES[-1][0]), np.float32),
        np.zeros(len(classes), np.float32),
    )

    def objective(batch: np.ndarray) -> tuple[float, list[np.ndarray]]:
        x = centered(flipped_and_shifted(images[batch], random))
        loss, gradients = backpropagate(weights, x, targets[labels[batch]])
        return loss, [g + REGULARIZATION * w for g, w in zip(gradients, weights.arrays(), strict=True)]

    def snapshot() -> ConvNet:
        batches = list(shuffled_batches(len(images), per_epoch, 1, seed))[:MEASURED_BATCHES]
        return folded(weights, [images[batch] for batch in batches], classes)

    per_epoch = -(-len(images) // BATCH_SIZE)
    batches, steps = shuffled_batches(len(images), per_epoch, epochs, seed), epochs * per_epoch
    for step in descend(weights.arrays(), objective, batches, steps, STEP_SIZE):
        yield Progress(step, steps, step / per_epoch, snapshot)
