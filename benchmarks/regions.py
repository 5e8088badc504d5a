"""k-NN regions beside scikit-learn's predict on the same grid: python -m benchmarks.regions

The peer asks about each pixel alone, so it gets every fourth line of the grid and its time is scaled up.
"""

from collections.abc import Callable, Iterator

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from engine.regions import knn_regions, pixel_centers

from .timing import Row, median_seconds, print_rows, usual_seconds

BOUNDS = (0.0, 1.0, 0.0, 1.0)
SIDE = 640
CLASSES = 5
PEER_STRIDE = 4
TARGETS = [(60, 1, 30), (60, 7, 30), (500, 15, 15), (2000, 51, 5)]  # points, k, times faster than the peer

Layout = Callable[[np.random.Generator, np.ndarray], np.ndarray]


def clustered(rng: np.random.Generator, labels: np.ndarray) -> np.ndarray:
    return rng.normal(rng.uniform(0.2, 0.8, (CLASSES, 2))[labels], 0.1)


def uniform(rng: np.random.Generator, labels: np.ndarray) -> np.ndarray:
    """Classes are mixed everywhere, so borders are everywhere too."""
    return rng.random((len(labels), 2))


def measure(
    layout: Layout, count: int, k: int, metric: str, side: int = SIDE, target: float | None = None
) -> Row:
    rng = np.random.default_rng(count)
    labels = np.arange(count) % CLASSES
    points, size = layout(rng, labels), (side, side)
    peer = KNeighborsClassifier(k, metric=metric, n_jobs=-1).fit(points.astype(np.float32), labels)
    pixels = pixel_centers(BOUNDS, size)[::PEER_STRIDE].reshape(-1, 2).astype(np.float32)
    return Row(
        f"regions, {side}x{side}, {count:,} {layout.__name__} points, k={k}, {metric.upper()}",
        median_seconds(lambda: knn_regions(points, labels, k, metric, bounds=BOUNDS, size=size), repeats=9),
        "scikit-learn",
        usual_seconds(lambda: peer.predict(pixels)) * side**2 / len(pixels),
        target,
    )


def rows() -> Iterator[Row]:
    for count, k, target in TARGETS:
        for layout in (clustered, uniform):
            for metric in ("l1", "l2"):
                yield measure(layout, count, k, metric, target=target)
    for layout in (clustered, uniform):
        for growth in (0.1, 10):
            yield measure(layout, 60, 7, "l2", side=round(SIDE * growth**0.5))
        for growth in (0.1, 10):
            yield measure(layout, round(500 * growth), 15, "l2")


if __name__ == "__main__":
    print_rows(rows())
