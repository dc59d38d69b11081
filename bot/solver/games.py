"""The solver playing whole games. A game that passes the limit is played on to its end."""

from collections.abc import Iterator

import numpy as np

from bot.game.marks import Row
from bot.game.rules import Lexicon, Rules
from bot.solver.advice import Strategy, suggest
from bot.solver.book import Book, book_for
from bot.solver.feedback import feedback_for
from bot.solver.fit import Situation
from bot.solver.position import Position


def par(position: Position, secret: str, lexicon: Lexicon) -> int:
    """The guesses that the solver needs for this secret from an empty board."""
    position = position.start(secret)
    book = book_with(secret, position, lexicon)
    while not position.won:
        guess = suggest(Situation.of(position, book))[0].word
        position = position.after(Row(guess, position.rules.feedback(secret, guess)))
    return len(position.rows)


def book_with(secret: str, position: Position, lexicon: Lexicon) -> Book:
    """The game's book, in which its secret is a candidate even if it has left the lists."""
    book = book_for(position.rules, lexicon)
    if position.any_word and book.codes.starting(secret).any():
        return book
    return book.including(secret)


def play_all(
    rules: Rules, lexicon: Lexicon, strategy: Strategy = Strategy.BEST, opener: str | None = None
) -> Iterator[tuple[str, ...]]:
    """The guesses of one game for each secret, every move being the first that `advise` gives."""
    book = book_for(rules, lexicon)
    feedback = feedback_for(rules)

    def play(position: Position, guess: str | None = None) -> Iterator[tuple[str, ...]]:
        if position.won:
            yield tuple(row.guess for row in position.rows)
            return
        situation = Situation.of(position, book)
        guess = guess or suggest(situation, strategy)[0].word
        for answer in np.unique(feedback.answers(book.codes.only(situation.candidates), guess)):
            yield from play(position.after(Row(guess, feedback.shown[answer])))

    for given in sorted({rules.given(secret) for secret in book.codes.only(slice(book.secrets))}):
        yield from play(Position(rules, given=given), opener)
