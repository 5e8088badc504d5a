"""Painting k-NN regions coarse to fine.

Over a square tile, some points are surely among every pixel's k nearest and most surely are not. The
rest are the tile's candidates. If they cannot change the vote, the tile is filled at once; otherwise it
is split, and its parts look at those candidates only.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..distances import nearest_first
from ..voting import TIED, count_votes, outright_winner
from .batches import slices
from .region_plane import Plane, Span
from .region_votes import count, nearest_candidates, running_count, surely_lowest, tally, vote_bounds

SIDES = (180, 60, 20, 5, 1)  # in pixels; a tile of one size splits into tiles of the next
PATCH_SIDE = SIDES[2]  # after an edit, squares of this size are painted again or left as they are
FEW_POINTS = 150  # so few need no sorting out by the largest tiles before a repaint
BATCH_SCORES = 250_000  # scores held at once, which bounds the memory and keeps the work in the cache
BATCH_OVERHEAD = 40_000  # starting a batch takes as long as this many scores


@dataclass(frozen=True)
class Tiles:
    """Squares of pixels whose vote is still open. The last axis of each array runs over the tiles."""

    top: np.ndarray
    left: np.ndarray
    candidates: np.ndarray  # (slots, tiles) point numbers in rising order, then padding
    lengths: np.ndarray  # of each tile's list of candidates
    votes: np.ndarray  # (classes, tiles), cast by the points that are surely among the nearest
    places: np.ndarray  # how many of the k nearest are still to be found

    def pick(self, chosen: np.ndarray) -> "Tiles":
        lengths = self.lengths[chosen]
        candidates = self.candidates[: lengths.max()].take(chosen, axis=1)
        votes = self.votes.take(chosen, axis=1)
        return Tiles(self.top[chosen], self.left[chosen], candidates, lengths, votes, self.places[chosen])

    def batches(self, parts: int) -> Iterator["Tiles"]:
        """Groups of tiles with about equally many candidates, so that little work is spent on padding."""
        waiting = np.argsort(self.lengths, kind="stable")[::-1]
        while len(waiting):
            slots = int(self.lengths[waiting[0]])
            batch = waiting[: max(1, BATCH_SCORES // (parts * max(slots, len(self.votes))))]
            saving = (slots - self.lengths[batch]) * np.arange(len(batch), 0, -1) * parts
            if saving.max() > BATCH_OVERHEAD:
                batch = batch[: saving.argmax()]
            yield self.pick(batch)
            waiting = waiting[len(batch) :]

    def parts(self, side: int, part_side: int) -> tuple[np.ndarray, np.ndarray]:
        """Where each tile's parts start: (parts, 1, tiles) rows and (1, parts, tiles) columns."""
        steps = np.arange(0, side, part_side)
        return self.top + steps[:, None, None], self.left + steps[None, :, None]


class RegionPainter:
    """classes holds each point's class, numbered from 0 without gaps; labels is what to paint for each."""

    def __init__(self, plane: Plane, classes: np.ndarray, labels: np.ndarray, k: int) -> None:
        self.plane, self.classes, self.k, self.class_count = plane, classes, k, len(labels)
        self.labels = np.append(labels, labels.dtype.type(TIED))  # so that labels[TIED] is TIED
        self.height, self.width = len(plane.ys), len(plane.xs)
        whole_tiles = [-(-length // SIDES[0]) * SIDES[0] for length in (self.height, self.width)]
        self.picture = np.empty(whole_tiles, labels.dtype)
        self.membership = np.append(classes, 0) == np.arange(len(labels))[:, None]
        self._wanted: dict[int, Any] = {}  # by side, the squares to paint, if not all

    def paint(self) -> np.ndarray:
        """(height, width) labels, or TIED."""
        if self.k == len(self.classes):
            self.picture[:] = self.labels[outright_winner(np.bincount(self.classes))]
        else:
            top, left = np.mgrid[: self.height : SIDES[0], : self.width : SIDES[0]].reshape(2, -1)
            self._paint(self._open_tiles(top, left), SIDES)
        return self.picture[: self.height, : self.width].copy()

    def repaint(self, earlier: np.ndarray, stale: np.ndarray) -> np.ndarray:
        """The same as paint(), given a picture that is right outside the (rows, columns) of stale patches."""
        if self.k == len(self.classes):
            return self.paint()
        patches = np.zeros(np.floor_divide(self.picture.shape, PATCH_SIDE), bool)
        patches[: len(stale), : stale.shape[1]] = stale
        self._wanted = {side: _squares(patches, side // PATCH_SIDE).any(axis=(1, 3)) for side in SIDES[:3]}
        sides = SIDES[1:] if len(self.classes) <= FEW_POINTS else SIDES
        rows, columns = self._wanted[sides[0]].nonzero()
        self._paint(self._open_tiles(rows * sides[0], columns * sides[0]), sides)

        rows, columns = stale.nonzero()
        squares = _squares(self.picture, PATCH_SIDE)
        fresh = squares[rows, :, columns]
        self.picture[: self.height, : self.width] = earlier
        squares[rows, :, columns] = fresh
        return self.picture[: self.height, : self.width].copy()

    def _open_tiles(self, top: np.ndarray, left: np.ndarray) -> Tiles:
        """Tiles of which nothing is known yet, so that every point is a candidate."""
        points = len(self.classes)
        counter = np.min_scalar_type(points)
        all_points = np.arange(points, dtype=np.int32)[:, None].repeat(len(top), axis=1)
        lengths, places = (np.full(len(top), number, counter) for number in (points, self.k))
        return Tiles(top, left, all_points, lengths, np.zeros((self.class_count, len(top)), counter), places)

    def _paint(self, tiles: Tiles, sides: tuple[int, ...]) -> None:
        side, part_side = sides[:2]
        for batch in tiles.batches((side // part_side) ** 2):
            if part_side == 1:
                self._paint_pixels(batch, side)
            else:
                self._paint(self._split(batch, side, part_side), sides[1:])

    def _split(self, tiles: Tiles, side: int, part_side: int) -> Tiles:
        """Fill the parts whose vote is settled, and return the others."""
        rows, columns = tiles.parts(side, part_side)
        boxes = self.plane.boxes(rows, columns, part_side)
        low, high = self.plane.score_bounds(tiles.candidates, boxes)
        sure = surely_lowest(low, high, tiles.places, tiles.lengths)
        excluded = surely_lowest(-high, -low, tiles.lengths - tiles.places, tiles.lengths)
        undecided = (tiles.candidates != self.plane.padding)[:, None, None] & ~(sure | excluded)
        places = tiles.places - count(sure)
        if self.plane.may_have_ties:
            undecided &= ~self._surplus_ties(tiles.candidates, undecided, places, boxes)

        members = self._members(tiles.candidates)[:, :, None, None]
        votes = tiles.votes[:, None, None] + tally(members, sure)
        least, unsettled = vote_bounds(votes, tally(members, undecided), places)
        self._fill(tiles, side, outright_winner(least.T).T)

        unsettled &= (rows < self.height) & (columns < self.width)
        if part_side in self._wanted:
            unsettled &= self._wanted[part_side][rows // part_side, columns // part_side]
        flat = np.flatnonzero(unsettled)
        row, column, tile = np.unravel_index(flat, unsettled.shape)
        undecided, votes = (array.reshape(len(array), -1).take(flat, axis=1) for array in (undecided, votes))
        candidates = np.where(undecided, tiles.candidates.take(tile, axis=1), self.plane.padding)
        candidates.sort(axis=0)
        top, left = rows[row, 0, tile], columns[0, column, tile]
        return Tiles(top, left, candidates, count(undecided), votes, places.take(flat))

    def _surplus_ties(
        self, candidates: np.ndarray, undecided: np.ndarray, places: np.ndarray, boxes: list[Span]
    ) -> np.ndarray:
        """Candidates that get no place, because enough earlier ones are just as near to every pixel."""
        middle = count(running_count(undecided) <= count(undecided) // 2)  # likely one of the largest group
        references = candidates[np.minimum(middle, len(undecided) - 1), np.arange(candidates.shape[1])]
        equidistant = undecided & self.plane.equidistant(candidates, references, boxes)
        return equidistant & (running_count(equidistant) > places)

    def _paint_pixels(self, tiles: Tiles, side: int) -> None:
        rows, columns = tiles.parts(side, 1)
        low, high = self.plane.pixel_score_bounds(tiles.candidates, rows, columns)
        sure = surely_lowest(low, high, tiles.places, tiles.lengths)
        members = self._members(tiles.candidates)[:, :, None, None]
        votes = tiles.votes.astype(np.min_scalar_type(self.k))[:, None, None] + tally(members, sure)
        outcome = outright_winner(votes.T).T
        near_ties = np.flatnonzero(count(sure) != tiles.places)
        if len(near_ties):
            row, column, tile = np.unravel_index(near_ties, outcome.shape)
            pixels = self.plane.pixels(rows[row, 0, tile], columns[0, column, tile])
            outcome[row, column, tile] = self._classify_near_ties(pixels, tiles.pick(tile))
        self._fill(tiles, side, outcome)

    def _classify_near_ties(self, pixels: np.ndarray, tiles: Tiles) -> np.ndarray:
        """Classify pixels by true distances. tiles holds each pixel's tile."""
        positions = np.moveaxis(self.plane.coordinates.take(tiles.candidates, axis=1), 0, -1)
        pixels = np.asfortranarray(pixels)
        chosen, in_doubt = nearest_candidates(pixels, self.plane.distance(positions, pixels), tiles.places)
        outcome = outright_winner((tiles.votes + tally(self._members(tiles.candidates), chosen)).T)
        doubtful = np.flatnonzero(in_doubt)
        for piece in slices(len(doubtful), len(self.classes), BATCH_SCORES):  # measured against every point
            some = pixels[doubtful[piece]]
            nearest = nearest_first(some, self.plane.distance(some[:, None], self.plane.points))[:, : self.k]
            outcome[doubtful[piece]] = outright_winner(count_votes(self.classes[nearest], self.class_count))
        return outcome

    def _members(self, candidates: np.ndarray) -> np.ndarray:
        """(slots, classes, tiles): whether the candidate belongs to the class."""
        return self.membership.take(candidates, axis=1).swapaxes(0, 1)

    def _fill(self, tiles: Tiles, side: int, outcome: np.ndarray) -> None:
        """Paint each tile from a (parts, parts, tiles) array of classes."""
        parts = len(outcome)
        stripes = self.labels.take(outcome.transpose(2, 0, 1)).repeat(side // parts, axis=2)
        squares = self.picture.reshape(-1, parts, side // parts, self.picture.shape[1] // side, side)
        squares[tiles.top // side, :, :, tiles.left // side] = stripes[:, :, None]


def _squares(grid: np.ndarray, side: int) -> np.ndarray:
    """A view as (rows, side, columns, side)."""
    return grid.reshape(-1, side, grid.shape[1] // side, side)
