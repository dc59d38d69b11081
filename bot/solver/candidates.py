"""Find the codes that fit the rows played so far."""

from dataclasses import dataclass, field

import numpy as np

from bot.game.marks import Row
from bot.game.rules import Lexicon
from bot.solver.codes import IntArray
from bot.solver.contradictions import why_nothing_fits
from bot.solver.feedback import encoder_for
from bot.solver.position import Position
from bot.solver.vocabulary import Vocabulary, vocabulary_for

MAX_WORDS_SHOWN = 30


@dataclass(frozen=True)
class Fit:
    """A summary of the codes that fit a position."""

    count: int
    """The number of candidates."""
    likeliest: tuple[str, ...]
    """The first few candidates. Familiar words come first, and then common letters."""
    others: tuple[str, ...]
    """The first few accepted words that fit but are not counted as candidates."""
    others_count: int
    widened: bool
    """True if no listed secret fits, so every accepted word that fits became a candidate."""
    by_board: tuple[int, ...] = ()
    """With several boards, each one's candidates, or 0 if it is solved. They add up to `count`."""


@dataclass(frozen=True, eq=False)
class FilteredPosition:
    """A position together with the codes that fit it.

    `candidates` and `others` are ascending indices into the vocabulary. `others` are the accepted
    words that fit but do not count as candidates.
    """

    position: Position
    vocabulary: Vocabulary
    candidates: IntArray
    others: IntArray
    widened: bool = field(kw_only=True)

    @classmethod
    def of(cls, position: Position, vocabulary: Vocabulary) -> "FilteredPosition":
        """Filter the vocabulary by the position's rows. Raise `NothingFits` if no code is left."""
        fits = vocabulary.codes.starts_with(position.given)
        for row in position.rows:
            position.rules.check_length(row.guess)
            fits &= encoder_for(position.rules).fits(vocabulary.codes, row)
        found = np.flatnonzero(fits)
        if not len(found):
            raise why_nothing_fits(position)
        listed = (
            len(found) if position.any_word else np.searchsorted(found, vocabulary.secret_count)
        )
        count = listed or len(found)
        return cls(position, vocabulary, found[:count], found[count:], widened=not listed)

    def after(self, row: Row) -> "FilteredPosition":
        """Return the position after one more row. Only the codes that fit so far are checked."""
        position, feedback = self.position.after(row), encoder_for(self.position.rules)
        candidates, others = (
            indices[feedback.fits(self.vocabulary.codes.subset(indices), row)]
            for indices in (self.candidates, self.others)
        )
        if not len(candidates):
            return self.of(position, self.vocabulary)
        return FilteredPosition(position, self.vocabulary, candidates, others, widened=self.widened)

    def is_candidate(self, code: str) -> bool:
        return bool(self.vocabulary.codes.starts_with(code)[self.candidates].any())

    def likeliest(self, count: int) -> list[str]:
        return self.vocabulary.familiar_first(self.candidates, count)

    def fit(self) -> Fit:
        """An obscene word is counted, but is named only if every candidate is one."""
        shown = self.vocabulary.words_to_show(self.candidates, MAX_WORDS_SHOWN)
        return Fit(
            count=len(self.candidates),
            likeliest=tuple(shown or self.likeliest(MAX_WORDS_SHOWN)),
            others=tuple(self.vocabulary.words_to_show(self.others, MAX_WORDS_SHOWN)),
            others_count=len(self.others),
            widened=self.widened,
        )


def letters_by_place(position: Position, lexicon: Lexicon) -> list[dict[str, int]]:
    """For each place, count the candidates that have each letter there. The commonest is first."""
    vocabulary = vocabulary_for(position.rules, position.word_filter.applied_to(lexicon))
    candidates = vocabulary.codes.subset(FilteredPosition.of(position, vocabulary).candidates)
    return [
        {
            chr(letter): int(counts[letter])
            for letter in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        }
        for counts in candidates.counts(position.rules.alphabet)
    ]


def fitting(position: Position, lexicon: Lexicon) -> Fit:
    """Return the codes that fit, without searching for a guess. Raise `NothingFits` if none do."""
    lexicon = position.word_filter.applied_to(lexicon)
    return FilteredPosition.of(position, vocabulary_for(position.rules, lexicon)).fit()
