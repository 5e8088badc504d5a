"""k-NN search and cross-validation beside faiss, numpy and scikit-learn: python -m benchmarks.search

Peers get every core and float32 input, prepared before timing. Our times start from the raw values.
Under L1 faiss measures every pair, so on a large job it gets a part of the queries and its time is scaled up.
"""

from collections.abc import Iterator
from functools import partial

import faiss
import numpy as np
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier

from engine import KNearestNeighbors, cross_validate, edge_features
from sources import generated_images, load_cifar10, shipped_convnet

from .timing import Row, print_rows, required_cifar10, usual_seconds

METRICS = {"l1": faiss.METRIC_L1, "l2": faiss.METRIC_L2}
BATCH_TARGETS = {"l1": 5, "l2": 3}
SINGLE_TARGET, CROSS_VALIDATION_TARGET = 4, 20
FEW_IMAGES_TARGET, FEATURES_TARGET = 1.5, 1
SINGLE_QUERIES = 10
ASSIGNMENT_KS = [1, 3, 5, 8, 10, 12, 15, 20, 50, 100]
SLOW_PEER_PAIRS = 3e10  # of values, which takes faiss about a second under L1
FEATURE_WIDTH = 96


class Contest:
    """One training set and one metric, made ready for us and for the peers."""

    def __init__(self, name: str, X: np.ndarray, metric: str) -> None:
        self.name, self.metric = f"{name}, {len(X):,} rows, {metric.upper()}", metric
        self.train = partial(KNearestNeighbors(1, metric).train, X, np.zeros(len(X), int))
        self.knn = self.train()
        self.floats = _floats(X)
        self.norms = np.vecdot(self.floats, self.floats)
        self.index = faiss.IndexFlat(self.floats.shape[1], METRICS[metric])
        self.index.add(self.floats)

    def batch(self, Q: np.ndarray, k: int = 10, target: float | None = None, only_faiss: bool = False) -> Row:
        queries = _floats(Q)
        part = queries[: int(SLOW_PEER_PAIRS / self.floats.size)] if self.metric == "l1" else queries
        peers = {"faiss": usual_seconds(lambda: self.index.search(part, k)) * len(queries) / len(part)}
        if self.metric == "l2" and not only_faiss:
            peers["float32 product"] = usual_seconds(lambda: self._by_product(queries, k))
        peer = min(peers, key=peers.__getitem__)
        ours = usual_seconds(lambda: self.knn.neighbors(Q, k))
        name = peer if len(part) == len(Q) else f"{peer}, scaled from {len(part):,} queries"
        return Row(f"{self.name}, k={k}, {len(Q):,} queries", ours, name, peers[peer], target)

    def single(self, Q: np.ndarray, k: int = 10, target: float | None = None) -> Row:
        """The mean over different queries, since some prune better than others."""
        singles = Q[:SINGLE_QUERIES, None]
        floats = [_floats(single) for single in singles]
        ours = usual_seconds(lambda: [self.knn.neighbors(single, k) for single in singles])
        theirs = usual_seconds(lambda: [self.index.search(single, k) for single in floats])
        return Row(
            f"{self.name}, k={k}, one query", ours / len(singles), "faiss", theirs / len(singles), target
        )

    def indexing(self) -> Row:
        theirs = usual_seconds(
            lambda: faiss.IndexFlat(self.floats.shape[1], METRICS[self.metric]).add(self.floats)
        )
        return Row(f"{self.name}, building the index", usual_seconds(self.train), "faiss", theirs)

    def _by_product(self, queries: np.ndarray, k: int) -> np.ndarray:
        squares = (-2 * queries) @ self.floats.T
        squares += self.norms
        return np.argpartition(squares, k)[:, :k]


def cross_validation(X: np.ndarray, y: np.ndarray, target: float | None = None) -> Row:
    peer = GridSearchCV(
        KNeighborsClassifier(n_jobs=-1), {"n_neighbors": ASSIGNMENT_KS}, cv=KFold(5), refit=False
    )
    floats = _floats(X)
    return Row(
        f"cross-validation, {len(X):,} images, 5 folds, {len(ASSIGNMENT_KS)} values of k",
        usual_seconds(lambda: cross_validate(X, y, ASSIGNMENT_KS, shuffle=False)),
        "GridSearchCV",
        usual_seconds(lambda: peer.fit(floats, y)),
        target,
    )


def rows() -> Iterator[Row]:
    cifar = load_cifar10(required_cifar10())
    X, Q = cifar.train_images, cifar.test_images
    for metric in METRICS:
        contest = Contest("CIFAR-10", X, metric)
        yield contest.indexing()
        yield contest.batch(Q[:1000], target=BATCH_TARGETS[metric])
        yield contest.single(Q, target=SINGLE_TARGET)
        yield contest.single(Q, k=99)
        yield contest.batch(Q[:100])
        contest = Contest("CIFAR-10", X[:4000], metric)
        yield contest.indexing()
        yield contest.batch(Q[:1000])
        if metric == "l2":
            yield contest.batch(Q[:1000], target=FEW_IMAGES_TARGET, only_faiss=True)
    for name, features in _features(np.concatenate([X, Q[:1000]])):
        for metric in METRICS:
            contest, queries = Contest(name, features[:-1000], metric), features[-1000:]
            yield contest.batch(
                queries, target=FEATURES_TARGET if features.shape[1] == FEATURE_WIDTH else None
            )
            yield contest.single(queries)
    for name, train, queries in _other_data(X, Q):
        for metric in METRICS:
            yield Contest(name, train, metric).batch(queries)
    yield cross_validation(X[:5000], cifar.train_labels[:5000], CROSS_VALIDATION_TARGET)
    yield cross_validation(X[:500], cifar.train_labels[:500])


def _features(images: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """Of the last 1,000 images too, which are the queries. The network is slow, so it describes fewer."""
    pca = PCA(FEATURE_WIDTH, random_state=0).fit(_floats(images[:2000]))
    yield f"{FEATURE_WIDTH} principal components", pca.transform(_floats(images))
    noise = np.random.default_rng(0).standard_normal((len(images), FEATURE_WIDTH), np.float32)
    yield f"{FEATURE_WIDTH} normal random numbers", noise
    yield "144 edge features", edge_features(images)
    yield "192 learned features", shipped_convnet().features(images[-11_000:])


def _other_data(X: np.ndarray, Q: np.ndarray) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    rng, drawn = np.random.default_rng(0), generated_images()
    yield "generated pictures", drawn.train_images, drawn.test_images[:500]
    yield "gray 27x23 crops", X[:, 2:29, 4:27, 1].copy(), Q[:500, 2:29, 4:27, 1]
    noise = rng.integers(0, 256, (5200, 3072), np.uint8)
    yield "pure noise", noise[200:], noise[:200]
    yield "CIFAR-10 scaled to 0..1", X[:5000] / np.float32(255), Q[:100] / np.float32(255)
    mean, spread = X[:5000].mean(axis=0), X[:5000].std(axis=0)
    yield "CIFAR-10 standardized", (X[:5000] - mean) / spread, (Q[:100] - mean) / spread
    points = rng.normal(size=(52_000, 2))
    yield "2D points", points[2000:], points[:2000]


def _floats(X: np.ndarray) -> np.ndarray:
    return X.reshape(len(X), -1).astype(np.float32)


if __name__ == "__main__":
    print_rows(rows())
