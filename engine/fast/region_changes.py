"""Which parts of a region picture an edit can change.

A pixel keeps its class unless an edited point was, or now is, among its k nearest. That is ruled out for a
whole square if k other points are nearer to all of it.
"""

import numpy as np

from .region_plane import Plane
from .region_votes import count

MOST_EDITED_POINTS = 4  # after more, painting everything is as quick
RIVALS_PER_PLACE = 6  # only the points nearest to an edited one are tried; more would rule out little more


def edited_rows(before: np.ndarray, after: np.ndarray) -> tuple[range, range]:
    """The rows of each table that lie between the start and the end that both share."""
    shorter = min(len(before), len(after))
    start = _shared_start(before[:shorter], after[:shorter])
    end = _shared_start(before[::-1][: shorter - start], after[::-1][: shorter - start])
    return range(start, len(before) - end), range(start, len(after) - end)


def squares_within_reach(plane: Plane, point: int, k: int, side: int) -> np.ndarray:
    """(rows, columns) of squares, true where the point may be among some pixel's k nearest."""
    rivals = plane.distance(plane.points, plane.points[point]).argsort()[: RIVALS_PER_PLACE * (k + 2)]
    rows, columns = np.arange(0, len(plane.ys), side), np.arange(0, len(plane.xs), side)
    boxes = plane.boxes(rows[:, None, None], columns[None, :, None], side)
    return count(plane.surely_nearer(rivals[:, None], point, boxes))[..., 0] < k


def _shared_start(first: np.ndarray, second: np.ndarray) -> int:
    return int(np.append((first != second).any(axis=1), True).argmax())
