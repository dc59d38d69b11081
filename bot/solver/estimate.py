"""Estimate how good each guess is from the sizes of its groups, without looking further ahead.

This replaces the search when there are too many candidates.
"""

import numpy as np
from numpy.typing import NDArray

from bot.solver.codes import CodeArray
from bot.solver.partitions import weigh_groups
from bot.solver.search_space import SearchSpace

_CHUNK_SIZE = 3000
"""Only this many guesses are put in a table at once, to limit the memory used."""
_LONG_WORD_CHUNK_SIZE = 1200
_PRECISION = 1e-6


def estimate(space: SearchSpace, guesses: CodeArray) -> NDArray[np.float64]:
    """Estimate, for each guess, the mean number of guesses needed to finish. Lower is better.

    A guess divides the candidates into groups that give the same answer. A group of s candidates
    needs at least 2 - 1/s more guesses per game. The estimate adds the information (entropy) that
    is still missing, divided by the information that the most revealing of these guesses gives.

    With two guesses left, exactly one game in each group can be won, so the result is the fraction
    of games lost instead. A guess that reveals nothing gets infinity.
    """
    feedback, count = space.feedback, len(space.candidates)
    space.allowance.spend_on_table(count, len(guesses))
    size = np.arange(count + 1)
    # Integers give the same sum in any order, so guesses with equal group sizes tie exactly.
    weight = np.rint(size * np.log(np.maximum(size, 1)) / _PRECISION).astype(np.int64)
    chunks = []
    step = _LONG_WORD_CHUNK_SIZE if feedback.long_words else _CHUNK_SIZE
    for start in range(0, len(guesses), step):
        table = feedback.table(space.candidates, guesses.subset(slice(start, start + step)))
        # A win has the highest number of all answers.
        may_win = table.max(axis=0) == feedback.win
        chunks.append(np.stack([may_win, *weigh_groups(table, feedback.answer_count, weight)]))
    wins, groups, weights = np.concatenate(chunks, axis=1)
    missing = weights * _PRECISION / count
    revealed = max(1.0, np.log(count) - missing.min())
    means = 3 - (groups + wins) / count + missing / revealed
    if space.guesses_left == 2:
        means = 1 - groups / count + means * _PRECISION
    return np.where(groups + wins > 1, means, np.inf)
