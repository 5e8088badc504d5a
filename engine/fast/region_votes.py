"""Ranking and voting for many tiles or pixels at once.

Candidates or classes run along the first axis, and counts are bytes where they fit: numpy then
handles dozens of pixels in one instruction.
"""

import numpy as np

from ..distances import rounding_slack

MAX_CANDIDATES_FOR_PAIRS = 24  # with more candidates, partitioning is quicker than comparing every pair


def count(flags: np.ndarray) -> np.ndarray:
    return np.add.reduce(flags.view(np.uint8), dtype=np.min_scalar_type(len(flags)))


def surely_lowest(low: np.ndarray, high: np.ndarray, places: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Which scores, known only to lie from low to high, must take one of the lowest places.

    low, high: (candidates, ..., tiles), padded with NaN; places < lengths: (tiles,).
    """
    if len(low) <= MAX_CANDIDATES_FOR_PAIRS:
        return count(high < low[:, None]) >= (lengths - places).astype(np.uint8)
    return high < _ranked(low, places)


def nearest_candidates(
    pixels: np.ndarray, distances: np.ndarray, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which candidates nearest_first puts in the first places, and the pixels where that is in doubt.

    Doubt remains when a distance is neither plainly equal to the last place's nor plainly different.
    pixels: (P, 2); distances: (candidates, P), padded with NaN; places: (P,).
    """
    last = _ranked(distances, places - 1)
    slack = rounding_slack(np.asfortranarray(pixels), last[:, None])[:, 0]
    gaps = np.abs(distances - last)
    equal = gaps <= slack / 2
    nearer = (distances < last) & ~equal
    chosen = nearer | equal & (running_count(equal) <= places - count(nearer))
    return chosen, count(gaps <= 4 * slack) != count(equal)


def running_count(flags: np.ndarray) -> np.ndarray:
    totals = flags.astype(np.min_scalar_type(len(flags)))
    step = 1
    while step < len(totals):  # cumsum would go one element at a time
        totals[step:] = totals[step:] + totals[:-step]
        step *= 2
    return totals


def tally(members: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """(candidates, classes, ...) membership and (candidates, ...) choices -> (classes, ...) votes."""
    return count(members & chosen[:, None])


def vote_bounds(votes: np.ndarray, possible: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each class's least votes once the places are filled, and whether another outcome is possible."""
    others = possible.sum(axis=0, dtype=votes.dtype) - possible
    least = votes + (np.maximum(places, others) - others)
    most = votes + np.minimum(possible, places)
    can_win = most >= least.max(axis=0)
    return least, (count(can_win) > 1) & (can_win & (least != most)).any(axis=0)


def _ranked(scores: np.ndarray, rank: np.ndarray) -> np.ndarray:
    """The score at each tile's rank, counted from 0 along the first axis.

    Extra scores of -inf lift every tile's rank to the highest, so one partition serves all, with no sort.
    """
    highest = rank.max()
    extra = np.where(np.arange(highest - rank.min()) < (highest - rank)[:, None], -np.inf, np.inf)
    table = np.empty((*scores.shape[1:], len(scores) + extra.shape[1]), scores.dtype)
    table[..., : len(scores)] = np.moveaxis(scores, 0, -1)
    table[..., len(scores) :] = extra.astype(table.dtype)
    table.partition(highest)
    return table[..., highest].copy()  # contiguous, which makes comparing with it quicker
