"""Judging guesses by their groups alone, where there are too many candidates to search."""

import numpy as np
from numpy.typing import NDArray

from bot.solver.choices import Choices
from bot.solver.codes import Codes
from bot.solver.splits import group_sizes

_PIECE = 3000
"""Guesses tabulated at once, which bounds the memory used."""
_UNIT = 1e-6


def estimate(choices: Choices, guesses: Codes) -> NDArray[np.float64]:
    """A rough mean of the guesses to finish after each guess: infinite if it tells nothing.

    A group of s candidates takes at least 2 - 1/s guesses a game. To that is added the information
    still missing, in units of what the most informative of these guesses reveals. With two guesses
    left, each group is one game won, so the result is the share of games lost instead.
    """
    feedback, count = choices.feedback, len(choices.candidates)
    size = np.arange(count + 1)
    # Whole numbers add up alike in any order, so guesses that split alike tie exactly.
    weight = np.rint(size * np.log(np.maximum(size, 1)) / _UNIT).astype(np.int64)
    pieces = []
    for start in range(0, len(guesses), _PIECE):
        table = feedback.table(choices.candidates, guesses.only(slice(start, start + _PIECE)))
        pieces += [
            np.stack([(sizes > 0).sum(1), sizes[:, feedback.win], weight.take(sizes).sum(1)])
            for sizes in group_sizes(table, len(feedback.shown))
        ]
    groups, wins, weights = np.concatenate(pieces, axis=1)
    missing = weights * _UNIT / count
    revealed = max(1.0, np.log(count) - missing.min())
    means = 3 - (groups + wins) / count + missing / revealed
    if choices.left == 2:
        means = 1 - groups / count + means * _UNIT
    return np.where(groups + wins > 1, means, np.inf)
