"""How unlike one another the images of a single class can be."""

import numpy as np

from .fast.search.products import squared_distances


def distance_table(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """(len(a), len(b)) L2 distances between uint8 images."""
    return np.sqrt(squared_distances(a.reshape(len(a), -1), b.reshape(len(b), -1)))


def most_unlike(distances: np.ndarray, count: int) -> list[int]:
    """The farthest pair, then each time the image farthest from all chosen so far."""
    chosen = [int(distances.max(axis=1).argmax())]
    while len(chosen) < min(count, len(distances)):
        from_chosen = distances[chosen].min(axis=0)
        from_chosen[chosen] = -1
        chosen.append(int(from_chosen.argmax()))
    return chosen


def plainest_background(images: np.ndarray) -> int:
    """The image whose rim is most even and bright. Its subject is likely to stand clear of the frame."""
    rims = np.concatenate([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]], axis=1)
    return int(np.argmin((1 + rims.std(axis=1).mean(axis=1)) / (1 + rims.mean(axis=(1, 2)))))
