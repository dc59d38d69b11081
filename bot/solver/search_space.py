"""The candidates and guesses that the solver compares. Very large sets are sampled."""

from dataclasses import dataclass
from random import Random

import numpy as np

from bot.solver.candidates import FilteredPosition
from bot.solver.codes import CodeArray, IntArray
from bot.solver.feedback import FeedbackEncoder, encoder_for
from bot.solver.hard_mode import demands_of, meets_demands

MAX_CANDIDATES = 3000
MAX_GUESSES = 25_000
SAMPLED_GUESSES = 5000


@dataclass(frozen=True, eq=False)
class SearchSpace:
    feedback: FeedbackEncoder
    candidates: CodeArray
    guesses: CodeArray
    """The legal guesses, which always include the candidates."""
    candidate_columns: IntArray
    """The index of each candidate in `guesses`, in ascending order."""
    sampled: bool
    """Whether some candidates were left out."""
    guesses_left: int
    hard: bool

    @classmethod
    def of(cls, filtered: FilteredPosition) -> "SearchSpace":
        position, codes = filtered.position, filtered.vocabulary.codes
        candidates = filtered.candidates
        if len(candidates) > MAX_CANDIDATES:
            candidates = _sample(candidates, MAX_CANDIDATES)
        guesses = candidates if position.left == 1 else _legal_guesses(filtered)
        if len(guesses) > MAX_GUESSES:
            guesses = np.union1d(candidates, _sample(guesses, SAMPLED_GUESSES))
        return cls(
            feedback=encoder_for(position.rules),
            candidates=codes.subset(candidates),
            guesses=codes if len(guesses) == len(codes) else codes.subset(guesses),
            candidate_columns=np.searchsorted(guesses, candidates),
            sampled=len(candidates) < len(filtered.candidates),
            guesses_left=position.left,
            hard=position.rules.hard,
        )


def _legal_guesses(filtered: FilteredPosition) -> IntArray:
    """Return the indices of the guesses that hard mode allows, or all if it is off.

    Guesses already played are not removed. They tell no candidates apart, so they are never chosen.
    """
    rows = filtered.position.rows if filtered.position.rules.hard else ()
    demands = [demand for row in rows for demand in demands_of(row)]
    return np.flatnonzero(meets_demands(filtered.vocabulary.codes, demands))


def _sample(indices: IntArray, count: int) -> IntArray:
    """Sample with a fixed seed, so that a position always gets the same advice."""
    return indices[sorted(Random(0).sample(range(len(indices)), count))]
