"""Choose the guesses that are worth trying at one node of the game tree, and put them in order."""

from typing import NamedTuple

import numpy as np

from bot.solver.codes import IntArray
from bot.solver.partitions import PartitionStats, repeats_earlier_sizes

LOSS_PENALTY = 1 << 20
INFINITE_COST = 1 << 36
"""This is greater than any real cost."""
SHORTLIST_SIZE = 256
"""The most guesses that are ever tried at one node."""
_PAIRS_PER_GUESS = 32
"""In ranking guesses, this many pairs of candidates not told apart count as one extra guess."""


class Shortlist(NamedTuple):
    """The guesses that are worth trying at one node."""

    guesses: list[int]
    """Indices of the guesses, with the most promising first."""
    lower_bounds: list[int]
    """The least that each of those guesses can cost."""
    others_bound: int
    """The least that any guess outside the shortlist can cost."""


def rank_guesses(
    stats: PartitionStats, candidate_columns: IntArray, guesses_left: int
) -> Shortlist:
    """Rank the guesses by lower bound, and by how many pairs they fail to tell apart."""
    count = len(candidate_columns)
    # Narrow integers are faster, but they cannot hold a penalty for each game.
    number: type[np.integer] = np.int64 if guesses_left == 2 else np.int32
    # The guess itself is played once in each game. After it, a group of s candidates needs at
    # least 2s - 1 more guesses, except that a game which the guess wins needs none.
    groups: IntArray = stats.groups.astype(number)
    bounds = 3 * count - groups
    bounds[candidate_columns] -= 1
    if guesses_left == 2:
        bounds += (count - groups) * LOSS_PENALTY
    common_penalty = (count - 1) * LOSS_PENALTY if guesses_left == 1 else 0

    keys = bounds * _PAIRS_PER_GUESS
    keys += stats.pairs
    best = _smallest(keys, SHORTLIST_SIZE)
    if count > 1:
        # A guess that reveals nothing is never tried. Such guesses have the highest keys.
        best = best[groups[best] > 1]
    listed = bounds[best].tolist()
    if common_penalty:
        listed = [bound + common_penalty for bound in listed]
    if len(best) < SHORTLIST_SIZE or len(best) == len(bounds):
        return Shortlist(best.tolist(), listed, INFINITE_COST)
    bounds[best] = np.iinfo(number).max
    return Shortlist(best.tolist(), listed, int(bounds.min()) + common_penalty)


def twins_last(shortlist: Shortlist, table: IntArray, answers: int) -> Shortlist:
    """Move each guess to the end if an earlier one gives every answer to as many candidates.

    In a game of pegs, swapping colours or places often turns one guess into another and leaves the
    candidates as they were. Such twins cost the same, and would fill a narrow pass with copies of
    one guess. Equal sizes do not prove that two guesses are twins, so none is dropped.
    """
    if not shortlist.guesses:
        return shortlist
    is_twin = repeats_earlier_sizes(table.take(shortlist.guesses, axis=1), answers)
    order = sorted(range(len(is_twin)), key=is_twin.__getitem__)
    return Shortlist(
        [shortlist.guesses[index] for index in order],
        [shortlist.lower_bounds[index] for index in order],
        shortlist.others_bound,
    )


def _smallest(keys: IntArray, count: int) -> IntArray:
    """Return the indices of the `count` smallest keys, in order. A tie goes to the lower index."""
    last = min(count, len(keys)) - 1
    near = np.flatnonzero(keys <= np.partition(keys, last)[last])
    return np.sort(keys[near].astype(np.int64) << 32 | near)[:count] & 0xFFFF_FFFF
