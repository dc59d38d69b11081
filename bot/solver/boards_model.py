"""Estimate how many guesses several boards need, from the number of candidates on each.

Every board takes one winning guess, so only the misses can be saved. The model is a small game on
sizes alone. A board with one candidate is won without a miss, and that guess shrinks the others for
free. Otherwise the player gambles on a candidate, or spends a miss on a probe of them all.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.solver.codes import IntArray

Floats = NDArray[np.float64]

SIZES = np.array([0, 1, 2, 3, 4, 6, 10, 18, 40, 120, 600, 3000])
"""The sizes that the model knows, where 0 is a solved board. Others lie between two of them."""
FORCED = (0.675, 0.165)
GAMBLE_ELSEWHERE = (0.3, 0.14)
GAMBLE_HERE = (0.02, 0.3)
PROBE = (0.15, 0.15)
"""Each kind of guess has two numbers, which were fitted to the solver's own games of Quad.

The first is the chance that it fails to tell two candidates apart. The words of a larger board are
less alike, and the second is the power of the size by which that chance falls.
"""
_EVENNESS = 5.0
"""The higher this is, the less the share of a board that is left varies."""
_TURNS = 9
_PRECISION = 9
"""Estimates are rounded to this many places, so that equal guesses tie on every machine."""


def expected_guesses(tables: list[IntArray], win: int) -> Floats:
    """Estimate the mean guesses to finish after choosing each guess, counting that one.

    Each open board has a table of answers, with a row per candidate and a column per guess.
    """
    first, *others = (_outcomes(table, win) for table in tables)
    guesses = first @ _guesses_needed(len(tables)).reshape(len(SIZES), -1)
    for outcomes in others:
        guesses = np.einsum("gs,gsr->gr", outcomes, guesses.reshape(len(first), len(SIZES), -1))
    return np.round(1 + guesses[:, 0], _PRECISION)


def _outcomes(table: IntArray, win: int) -> Floats:
    """Return, for each guess, the chance that it leaves the board at each of `SIZES`."""
    count, guesses = table.shape
    bins = table + np.arange(guesses) * (win + 1)
    groups = np.bincount(bins.ravel(), minlength=guesses * (win + 1)).reshape(guesses, -1)
    guess, answer = np.nonzero(groups)
    sizes = groups[guess, answer]
    return _spread(guess, np.where(answer == win, 0, sizes), sizes / count, guesses)


def _spread(rows: IntArray, sizes: IntArray, chances: Floats, row_count: int) -> Floats:
    """Add up chances by row, sharing each between the two of `SIZES` that are around its size."""
    place = np.interp(np.log1p(sizes), np.log1p(SIZES), np.arange(len(SIZES)))
    below = np.minimum(place.astype(np.intp), len(SIZES) - 2)
    cells, above = rows * len(SIZES) + below, (place - below) * chances
    spread = np.zeros(row_count * len(SIZES))
    spread += np.bincount(cells, chances - above, len(spread))
    spread += np.bincount(cells + 1, above, len(spread))
    return spread.reshape(row_count, -1)


@cache
def _shrinking(kind: tuple[float, float]) -> Floats:
    """Return the chances of going from each size to each other size, by a guess that misses."""
    steps = np.eye(len(SIZES))
    for index, size in enumerate(SIZES[2:], start=2):
        # The number of wrong words that are left has a beta-binomial distribution.
        share, left = min(0.99, kind[0] * (2 / size) ** kind[1]), np.arange(size - 1)
        kept, dropped = share * _EVENNESS + left, (1 - share) * _EVENNESS + left[::-1]
        chances = np.cumprod([1, *((left[::-1] + 1) * kept / ((left + 1) * dropped))])
        row = np.zeros(size, np.intp)
        steps[index] = _spread(row, np.arange(1, size + 1), chances / chances.sum(), 1)
    return steps


def _averaged(values: Floats, steps: list[Floats]) -> Floats:
    for step in steps:
        values = np.tensordot(values, step, (0, 1))
    return values


@cache
def _guesses_needed(boards: int) -> Floats:
    """Return the mean guesses to finish, with one axis of `SIZES` for each board."""
    chance = 1 / np.maximum(SIZES, 1)
    gamble = _shrinking(GAMBLE_HERE) * (1 - chance[:, None])
    gamble[2] = np.eye(len(SIZES))[1] / 2
    gamble[:, 0] += chance
    sizes = SIZES[np.indices((len(SIZES),) * boards)]
    forced = (sizes == 1).any(axis=0)
    needed = np.zeros(forced.shape)
    for _ in range(_TURNS + boards):
        best = _averaged(needed, [_shrinking(PROBE)] * boards)
        known, guessed = (
            _averaged(needed, [gamble] + [_shrinking(kind)] * (boards - 1))
            for kind in (FORCED, GAMBLE_ELSEWHERE)
        )
        best[forced] = np.inf
        for board, size in enumerate(sizes):
            after = np.where(forced, known.swapaxes(0, board), guessed.swapaxes(0, board))
            best = np.minimum(best, np.where(np.where(forced, size == 1, size > 0), after, np.inf))
        needed = np.where(sizes.any(axis=0), 1 + best, 0)
    return needed
