"""Let the solver play whole games. It keeps guessing past the limit until it finds the secret."""

from collections.abc import Iterator

import numpy as np

from bot.game.marks import Row
from bot.game.rules import Lexicon, Rules
from bot.solver.advice import Strategy, suggest
from bot.solver.candidates import FilteredPosition
from bot.solver.feedback import encoder_for
from bot.solver.position import Position
from bot.solver.vocabulary import Vocabulary, vocabulary_for


def solver_guesses(position: Position, secret: str, lexicon: Lexicon) -> Iterator[str]:
    """Yield the guesses with which the solver finds this secret from an empty board."""
    position = position.start(secret)
    vocabulary = vocabulary_with_secret(secret, position, lexicon)
    while not position.won:
        guess = suggest(FilteredPosition.of(position, vocabulary))[0].word
        position = position.after(Row(guess, position.rules.feedback(secret, guess)))
        yield guess


def vocabulary_with_secret(secret: str, position: Position, lexicon: Lexicon) -> Vocabulary:
    """Return a vocabulary in which the secret is a candidate, even if it is no longer listed."""
    vocabulary = vocabulary_for(position.rules, position.word_filter.applied_to(lexicon))
    if position.any_word and vocabulary.codes.starts_with(secret).any():
        return vocabulary
    return vocabulary.including(secret)


def play_all(
    rules: Rules, lexicon: Lexicon, strategy: Strategy = Strategy.BEST, opener: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Play one game for each secret, always taking the first suggestion, and yield its guesses.

    Games that have had the same answers so far share a position, which is solved only once.
    """
    vocabulary = vocabulary_for(rules, lexicon)
    feedback = encoder_for(rules)

    def play(position: Position, guess: str | None = None) -> Iterator[tuple[str, ...]]:
        if position.won:
            yield tuple(row.guess for row in position.rows)
            return
        filtered = FilteredPosition.of(position, vocabulary)
        guess = guess or suggest(filtered, strategy)[0].word
        for answer in np.unique(
            feedback.answers(vocabulary.codes.subset(filtered.candidates), guess)
        ):
            yield from play(position.after(Row(guess, feedback.marks_of(int(answer)))))

    for given in sorted(
        {rules.given(secret) for secret in vocabulary.codes.subset(slice(vocabulary.secret_count))}
    ):
        # Hard mode refuses an opener that lacks the given letter, so the solver picks its own.
        refused = rules.hard and opener is not None and not opener.startswith(given)
        yield from play(Position(rules, given=given), None if refused else opener)
