"""Which codes fit the clues."""

from dataclasses import dataclass

import numpy as np

from bot.game.rules import Lexicon
from bot.solver.book import Book, book_for
from bot.solver.codes import Numbers
from bot.solver.conflict import why_nothing_fits
from bot.solver.feedback import feedback_for
from bot.solver.position import Position

SHOWN = 30


@dataclass(frozen=True)
class Fit:
    count: int
    likeliest: tuple[str, ...]
    """The first few candidates: listed secrets before other words, each by frequency score."""
    others: tuple[str, ...]
    """The first few accepted words that fit but are not counted as candidates."""
    others_count: int
    widened: bool
    """No listed secret fits, so the candidates are all the accepted words that do."""


@dataclass(frozen=True, eq=False)
class Situation:
    """A position, with the codes that fit it as ascending indices into the book."""

    position: Position
    book: Book
    candidates: Numbers
    others: Numbers
    widened: bool

    @classmethod
    def of(cls, position: Position, book: Book) -> "Situation":
        """Raises `NothingFits` unless there is a candidate."""
        fits = book.codes.starting(position.given)
        for row in position.rows:
            position.rules.check_length(row.guess)
            fits &= feedback_for(position.rules).fits(book.codes, row)
        found = np.flatnonzero(fits)
        if not len(found):
            raise why_nothing_fits(position)
        listed = len(found) if position.any_word else np.searchsorted(found, book.secrets)
        count = listed or len(found)
        return cls(position, book, found[:count], found[count:], widened=not listed)

    def is_candidate(self, code: str) -> bool:
        return bool(self.book.codes.starting(code)[self.candidates].any())

    def likeliest(self, count: int) -> list[str]:
        listed = np.searchsorted(self.candidates, self.book.secrets)
        words = self.book.commonest(self.candidates[:listed], count)
        if listed < len(self.candidates):
            words += self.book.commonest(self.candidates[listed:], count - len(words))
        return words

    def fit(self) -> Fit:
        return Fit(
            count=len(self.candidates),
            likeliest=tuple(self.likeliest(SHOWN)),
            others=tuple(self.book.commonest(self.others, SHOWN)),
            others_count=len(self.others),
            widened=self.widened,
        )


def fitting(position: Position, lexicon: Lexicon) -> Fit:
    """What still fits, with no search. Raises `NothingFits` if nothing does."""
    return Situation.of(position, book_for(position.rules, lexicon)).fit()
