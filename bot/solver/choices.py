"""The candidates and guesses that the solver weighs, sampled where there are too many."""

from dataclasses import dataclass
from random import Random

import numpy as np

from bot.solver.codes import Codes, Numbers
from bot.solver.feedback import Feedback, feedback_for
from bot.solver.fit import Situation
from bot.solver.hard import demands_of, meeting

MAX_CANDIDATES = 3000
MAX_GUESSES = 25_000
SAMPLED_GUESSES = 5000


@dataclass(frozen=True, eq=False)
class Choices:
    feedback: Feedback
    candidates: Codes
    guesses: Codes
    """The legal guesses, which always include the candidates."""
    own: Numbers
    """Where each candidate is among the guesses, in ascending order."""
    sampled: bool
    """Whether some candidates were left out."""
    left: int
    hard: bool

    @classmethod
    def of(cls, situation: Situation) -> "Choices":
        position, codes = situation.position, situation.book.codes
        candidates = situation.candidates
        if len(candidates) > MAX_CANDIDATES:
            candidates = _sample(candidates, MAX_CANDIDATES)
        guesses = candidates if position.left == 1 else _legal(situation)
        if len(guesses) > MAX_GUESSES:
            guesses = np.union1d(candidates, _sample(guesses, SAMPLED_GUESSES))
        return cls(
            feedback=feedback_for(position.rules),
            candidates=codes.only(candidates),
            guesses=codes if len(guesses) == len(codes) else codes.only(guesses),
            own=np.searchsorted(guesses, candidates),
            sampled=len(candidates) < len(situation.candidates),
            left=position.left,
            hard=position.rules.hard,
        )


def _legal(situation: Situation) -> Numbers:
    """A played guess may stay: it splits nothing, so it is never chosen."""
    rows = situation.position.rows if situation.position.rules.hard else ()
    demands = [demand for row in rows for demand in demands_of(row)]
    return np.flatnonzero(meeting(situation.book.codes, demands))


def _sample(indices: Numbers, count: int) -> Numbers:
    return indices[sorted(Random(0).sample(range(len(indices)), count))]
