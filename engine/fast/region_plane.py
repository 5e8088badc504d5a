"""Distances from the pixels of a picture to labeled points, and bounds on them over whole tiles.

A score stands in for a distance: it is the L1 distance or the squared L2 distance, less that of a
baseline point that all of a tile's candidates share. Scores put the candidates in the same order as distances
do, are a sum of one term for each axis, and vary far less across a tile.

Arrays are laid out as (candidates, rows, columns, tiles), so that numpy's inner loops are long.
"""

import numpy as np

from ..distances import DISTANCES, rounding_slack

AXIS_TERMS: dict[str, np.ufunc] = {"l1": np.absolute, "l2": np.square}
UNDERFLOW = 1e-150  # the square of a shorter distance loses its digits

Span = tuple[np.ndarray, np.ndarray]  # the lowest and the highest value


class Plane:
    """Pixel centers xs and ys, and points, all measured after multiplication by a 2x2 matrix."""

    def __init__(
        self, points: np.ndarray, k: int, metric: str, xs: np.ndarray, ys: np.ndarray, matrix: np.ndarray
    ) -> None:
        self.xs, self.ys, self.matrix, self.metric = xs, ys, matrix, metric
        self.distance, self.term = DISTANCES[metric], AXIS_TERMS[metric]
        self.axis_aligned = (matrix != 0).tolist() in ([[1, 0], [0, 1]], [[0, 1], [1, 0]])
        self.points = points @ matrix.T
        # Short lists of candidates are padded with one more point, at NaN: it neither wins nor loses.
        self.padding = len(points)
        self.coordinates = np.vstack([self.points, [np.nan, np.nan]]).T.copy()

        corners = np.array([[x, y] for x in xs[[0, -1]] for y in ys[[0, -1]]])
        size = (np.abs(corners) @ np.abs(matrix).T).max(axis=0)
        corners = corners @ matrix.T
        kth = np.partition(self.distance(self.points, corners[0]), k - 1)[k - 1]
        self.radius = kth + self.distance(corners[:, None], corners).max()  # no neighbor is farther
        # Equal distances can form a chain, each within rounding of the next, as long as there are points.
        self.tolerance = (len(points) + 4) * rounding_slack(size, self.radius).item() + UNDERFLOW
        self.score_tolerance = self.term(self.radius + self.tolerance) - self.term(self.radius)

        # Duplicates line up in every direction, even an odd one. Under L1, points on a diagonal tie too.
        projected = np.sort(self.points @ ([[1, 1], [1, -1]] if metric == "l1" else [1, np.pi / 4]), axis=0)
        self.may_have_ties = bool((np.diff(projected, axis=0) <= self.tolerance).any())

    def pixels(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """(P,) rows and columns -> (P, 2) positions."""
        x, y = self.xs.take(columns, mode="clip"), self.ys.take(rows, mode="clip")
        return np.column_stack([x, y]) @ self.matrix.T

    def boxes(self, rows: np.ndarray, columns: np.ndarray, side: int) -> list[Span]:
        """For each axis, the span of the squares of pixels that start at these rows and columns."""
        x_ends = [self.xs.take(columns + step, mode="clip") for step in (0, side - 1)]
        y_ends = [self.ys.take(rows + step, mode="clip") for step in (side - 1, 0)]
        lows = [self._combine(a, x_ends[int(a < 0)], b, y_ends[int(b < 0)]) for a, b in self.matrix]
        highs = [self._combine(a, x_ends[int(a >= 0)], b, y_ends[int(b >= 0)]) for a, b in self.matrix]
        return list(zip(lows, highs, strict=True))

    def score_bounds(self, candidates: np.ndarray, boxes: list[Span]) -> Span:
        """Bounds on each candidate's score anywhere in each box, rounding included.

        Along one axis a score only rises or only falls, so its extremes lie at the box's two ends.
        """
        lows, highs = [], []
        for along, (start, end) in zip(self._positions(candidates), boxes, strict=True):
            baseline = self._baseline(along, start[0, 0])
            at_start, at_end = self._score(start, along, baseline), self._score(end, along, baseline)
            lows.append(np.minimum(at_start, at_end))
            highs.append(np.maximum(at_start, at_end, out=at_end))
        highs[0] += self.score_tolerance
        return lows[0] + lows[1], highs[0] + highs[1]

    def surely_nearer(self, candidates: np.ndarray, point: int, boxes: list[Span]) -> np.ndarray:
        """Which candidates are nearer than the point to every pixel of each box, rounding included.

        The tolerance holds within the radius. A point beyond it is no pixel's neighbor in any case.
        """
        axes = zip(self._positions(candidates), self.points[point], boxes, strict=True)
        first, second = (
            np.maximum(self._score(start, along, baseline), self._score(end, along, baseline))
            for along, baseline, (start, end) in axes
        )
        return first < -self.score_tolerance - second

    def pixel_score_bounds(self, candidates: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> Span:
        """Bounds on each candidate's score at single pixels. They are float32, which is twice as quick."""
        x, y = self.xs.take(columns, mode="clip"), self.ys.take(rows, mode="clip")
        terms = []
        for along, (a, b) in zip(self._positions(candidates), self.matrix, strict=True):
            pixels = self._combine(a, x, b, y)
            terms.append(self._score(pixels, along, self._baseline(along, pixels[0, 0])))
        unit = self.score_tolerance + max(np.fmax.reduce(np.abs(term), axis=None) for term in terms)
        first, second = ((term * (1 / unit)).astype(np.float32) for term in terms)
        scores = first + second
        return scores, scores + np.float32(self.score_tolerance / unit + 4 * np.finfo(np.float32).eps)

    def equidistant(self, candidates: np.ndarray, references: np.ndarray, boxes: list[Span]) -> np.ndarray:
        """Which candidates are just as far as the box's reference point from every pixel of the box.

        Duplicates are. Under L1, so are points on a diagonal that the box faces from one side.
        """
        signed_gap = unsigned_gap = np.zeros(())
        positions = self.coordinates.take(references, axis=1)
        for along, reference, (start, end) in zip(self._positions(candidates), positions, boxes, strict=True):
            shift, side = along - reference, np.zeros((), np.int8)
            if self.metric == "l1":
                is_before = np.maximum(along, reference) < start - self.tolerance
                is_after = np.minimum(along, reference) > end + self.tolerance
                side = np.subtract(is_before, is_after, dtype=np.int8)
            signed_gap = signed_gap + side * shift
            unsigned_gap = unsigned_gap + (side == 0) * np.abs(shift)
        least_slack = rounding_slack(np.moveaxis(positions, 0, -1), np.zeros(1))[..., 0]
        return np.abs(signed_gap) + unsigned_gap <= least_slack / 2

    def _combine(self, a: float, x: np.ndarray, b: float, y: np.ndarray) -> np.ndarray:
        """a x + b y. An axis that is not turned follows only the columns or only the rows."""
        if self.axis_aligned:
            return a * x if a else b * y
        return a * x + b * y

    def _positions(self, candidates: np.ndarray) -> np.ndarray:
        return self.coordinates.take(candidates, axis=1)[:, :, None, None]

    def _baseline(self, along: np.ndarray, pixel: np.ndarray) -> np.ndarray:
        """The middle of the candidates, kept near so that an outlier cannot swamp their digits."""
        middle = (np.fmin.reduce(along) + np.fmax.reduce(along)) / 2
        return np.minimum(np.maximum(middle, pixel - self.radius), pixel + self.radius)

    def _score(self, pixels: np.ndarray, along: np.ndarray, baseline: np.ndarray) -> np.ndarray:
        score = pixels - along
        self.term(score, out=score)
        score -= self.term(pixels - baseline)
        return score
