"""Judging guesses by their groups alone, where there are too many candidates to search."""

import numpy as np
from numpy.typing import NDArray

from bot.solver.choices import Choices
from bot.solver.codes import Codes, Numbers
from bot.solver.splits import group_sizes

_PIECE = 1024
"""Guesses tabulated at once, which bounds the memory used."""


class Estimates:
    """The mean number of guesses to finish, roughly, after each guess.

    A group of s candidates takes at least 2 - 1/s guesses a game. To that is added the information
    still missing, in units of what the most informative guess reveals now.
    """

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        groups, missing = self._measure(choices.guesses)
        self._revealed = max(1.0, float(np.log(len(choices.candidates)) - missing.min()))
        wins = np.zeros(len(groups), np.intp)
        wins[choices.own] = 1
        self.useful = np.flatnonzero((groups > 1) | (wins > 0))
        """The guesses that can win or tell some candidates apart."""
        self.means = self._mean(groups + wins, missing)

    def mean(self, word: str) -> float:
        """The same for any word, listed or not."""
        candidates = self._choices.candidates
        groups, missing = self._measure(Codes.of([word], candidates.length))
        return float(self._mean(groups + candidates.starting(word).any(), missing)[0])

    def _mean(self, saved: Numbers, missing: NDArray[np.float64]) -> NDArray[np.float64]:
        return 3 - saved / len(self._choices.candidates) + missing / self._revealed

    def _measure(self, guesses: Codes) -> tuple[Numbers, NDArray[np.float64]]:
        """Each guess's number of groups, and the mean logarithm of a candidate's group size."""
        feedback, candidates = self._choices.feedback, self._choices.candidates
        size = np.arange(len(candidates) + 1)
        # Whole numbers add up alike in any order, so guesses that split alike tie exactly.
        weight = np.rint(size * np.log(np.maximum(size, 1)) * 1e6).astype(np.int64)
        groups, missing = [], []
        for start in range(0, len(guesses), _PIECE):
            table = feedback.table(candidates, guesses.only(slice(start, start + _PIECE)))
            for sizes in group_sizes(table, len(feedback.shown)):
                groups.append(np.count_nonzero(sizes, axis=1))
                missing.append(weight.take(sizes).sum(axis=1))
        return np.concatenate(groups), np.concatenate(missing) / (1e6 * len(candidates))
