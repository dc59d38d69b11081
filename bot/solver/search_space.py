"""The candidates and guesses that the solver compares. Very large sets are sampled."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from bot.solver.allowance import Allowance
from bot.solver.candidates import FilteredPosition
from bot.solver.codes import CodeArray, IntArray
from bot.solver.feedback import FeedbackEncoder, encoder_for
from bot.solver.hard_mode import demands_of, meets_demands


class Sizes(NamedTuple):
    max_candidates: int
    max_guesses: int
    sampled_guesses: int
    """How many guesses are sampled when there are more than `max_guesses`."""


FULL_SIZES = Sizes(3000, 25_000, 5000)
LONG_WORD_SIZES = Sizes(1500, 8000, 5000)
SMALL_SIZES = Sizes(400, 1000, 1000)
"""These apply once the allowance is used up."""
_MIN_CANDIDATES_TO_THIN = 40
"""With fewer candidates, finding the duplicate guesses takes longer than it saves."""


@dataclass(frozen=True, eq=False, kw_only=True)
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
    familiar_count: int
    """How many of the guesses are listed secrets. They come first."""
    allowance: Allowance
    symmetric: bool = False
    """Whether the rules treat all colours alike and all places alike, as in a game of pegs."""

    @classmethod
    def of(cls, filtered: FilteredPosition, allowance: Allowance | None = None) -> "SearchSpace":
        allowance = allowance or Allowance()
        position, codes = filtered.position, filtered.vocabulary.codes
        feedback = encoder_for(position.rules)
        full_sizes = LONG_WORD_SIZES if feedback.long_words else FULL_SIZES
        sizes = SMALL_SIZES if allowance.used_up else full_sizes
        candidates = filtered.candidates
        if len(candidates) > sizes.max_candidates:
            candidates = _sample(candidates, sizes.max_candidates)
        guesses = candidates if position.left == 1 else _legal_guesses(filtered)
        if len(guesses) > sizes.max_guesses:
            guesses = np.union1d(candidates, _sample(guesses, sizes.sampled_guesses))
        return cls(
            feedback=feedback,
            candidates=codes.subset(candidates),
            guesses=codes if len(guesses) == len(codes) else codes.subset(guesses),
            candidate_columns=np.searchsorted(guesses, candidates),
            sampled=len(candidates) < len(filtered.candidates),
            guesses_left=position.left,
            hard=position.rules.hard,
            familiar_count=int(np.searchsorted(guesses, filtered.vocabulary.secret_count)),
            allowance=allowance,
            symmetric=not (position.rules.uses_words or position.rules.positional),
        )

    def without_duplicates(self) -> "SearchSpace":
        """Keep only the first of any guesses that differ just in letters that no candidate has.

        Such guesses get the same answer from every candidate. In hard mode they are all kept,
        because a later row may forbid one and allow another.
        """
        if self.hard or len(self.candidates) < _MIN_CANDIDATES_TO_THIN:
            return self
        letters = np.flatnonzero(np.bincount(self.candidates.letters.ravel()))
        base = len(letters) + 1
        if base**self.guesses.length * len(self.guesses) > np.iinfo(np.int64).max:
            return self
        digits = np.zeros(int(self.guesses.letters.max()) + 1, np.int64)
        digits[letters] = np.arange(1, base)
        keys = np.zeros(len(self.guesses), np.int64)
        for column in self.guesses.letters:
            keys = keys * base + digits.take(column)
        keys, order = np.divmod(np.sort(keys * len(keys) + np.arange(len(keys))), len(keys))
        kept = np.sort(order[np.diff(keys, prepend=-1) != 0])
        if len(kept) == len(self.guesses):
            return self
        return replace(
            self,
            guesses=self.guesses.subset(kept),
            candidate_columns=np.searchsorted(kept, self.candidate_columns),
            familiar_count=int(np.searchsorted(kept, self.familiar_count)),
        )

    @cached_property
    def winning_guesses(self) -> frozenset[int]:
        """The indices of the guesses that may win."""
        return frozenset(self.candidate_columns.tolist())

    def tie_break(self, guess: int) -> tuple[bool, bool]:
        """Order guesses of equal cost: first those that may win, and then the familiar ones."""
        return guess not in self.winning_guesses, guess >= self.familiar_count


def _legal_guesses(filtered: FilteredPosition) -> IntArray:
    """Return the indices of the guesses that hard mode allows, or all if it is off.

    Guesses already played are not removed. They tell no candidates apart, so they are never chosen.
    """
    position, codes = filtered.position, filtered.vocabulary.codes
    if not position.rules.hard:
        return np.arange(len(codes))
    demands = [demand for row in position.rows for demand in demands_of(row)]
    return np.flatnonzero(meets_demands(codes, demands) & codes.starts_with(position.given))


def _sample(indices: IntArray, count: int) -> IntArray:
    """Sample with a fixed seed, so that a position always gets the same advice."""
    return indices[sorted(Random(0).sample(range(len(indices)), count))]
