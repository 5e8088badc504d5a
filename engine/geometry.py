"""Shapes and changes of coordinates in the plane."""

import numpy as np

from .distances import DISTANCES


def ball(center: np.ndarray, radius: float, metric: str) -> np.ndarray:
    """A closed path through the points at that distance: a diamond under L1, a circle under L2."""
    angles = np.linspace(0, 2 * np.pi, 97)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    return center + radius * directions / DISTANCES[metric](directions, np.zeros(2))[:, None]


def center_of(bounds: tuple[float, float, float, float]) -> np.ndarray:
    return np.reshape(bounds, (2, 2)).mean(axis=1)


def staircase(start: np.ndarray, end: np.ndarray, stairs: int, across_first: bool = True) -> np.ndarray:
    """The corners of a route that runs only along the axes. Its length is the L1 distance."""
    levels = np.linspace(start, end, stairs + 1).repeat(2, axis=0)
    ahead, behind = levels[1:], levels[:-1]
    return np.column_stack([ahead[:, 0], behind[:, 1]] if across_first else [behind[:, 0], ahead[:, 1]])


def path_length(corners: np.ndarray) -> float:
    return float(np.linalg.norm(np.diff(corners, axis=0), axis=1).sum())


def rotated_axes(degrees: float) -> np.ndarray:
    """The rows are the axes, turned counterclockwise, so the matrix gives a point's new coordinates."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def standardizing_factors(points: np.ndarray) -> np.ndarray:
    """What to multiply each feature by to give it a standard deviation of 1."""
    if len(points) == 0:
        return np.ones(points.shape[1])
    return 1 / np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), 1)


def disagreement(regions: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, float]:
    """Where two region pictures differ, and that area's share of the whole."""
    differs = regions != others
    return differs, np.count_nonzero(differs) / differs.size
