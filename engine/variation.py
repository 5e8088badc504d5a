"""How unlike one another the images of a single class can be."""

import numpy as np


def distance_table(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """(len(a), len(b)) L2 distances between uint8 images. Whole numbers keep the expansion exact."""
    a, b = (images.reshape(len(images), -1).astype(float) for images in (a, b))
    return np.sqrt(np.vecdot(a, a)[:, None] - 2 * a @ b.T + np.vecdot(b, b))


def most_unlike(distances: np.ndarray, count: int) -> list[int]:
    """The farthest pair, then each time the image farthest from all chosen so far."""
    chosen = [int(distances.max(axis=1).argmax())]
    while len(chosen) < min(count, len(distances)):
        from_chosen = distances[chosen].min(axis=0)
        from_chosen[chosen] = -1
        chosen.append(int(from_chosen.argmax()))
    return chosen
