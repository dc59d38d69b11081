"""Choose the method that suits the rules: for one secret, for several boards or for the dodger."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.game.dodger import Dodger
from bot.game.rules import Lexicon, Rules
from bot.solver import advice, candidates, reviews
from bot.solver.advice import Advice, Strategy
from bot.solver.boards import Boards
from bot.solver.boards_advice import suggest_for_boards
from bot.solver.boards_review import review_boards
from bot.solver.candidates import FilteredPosition, Fit
from bot.solver.dodger_advice import review_dodger, suggest_against_dodger
from bot.solver.position import Position
from bot.solver.reviews import Verdict
from bot.solver.vocabulary import Vocabulary, vocabulary_for


class Method(NamedTuple):
    fitting: Callable[[Position, Lexicon], Fit]
    advise: Callable[[Position, Lexicon, Strategy], Advice]
    review_rows: Callable[[Position, str, Lexicon], Iterator[Verdict]]
    has_chance: bool = True
    """Whether the same guesses can get different marks in another game."""


def method_for(rules: Rules) -> Method:
    if rules.boards > 1:
        return Method(_fitting_boards, _advise_boards, review_boards)
    if isinstance(rules, Dodger):
        return Method(candidates.fitting, _advise_dodger, review_dodger, has_chance=False)
    return Method(candidates.fitting, advice.advise, reviews.review_rows)


def fitting(position: Position, lexicon: Lexicon) -> Fit:
    """Return the codes that fit, without searching for a guess. Raise `NothingFits` if none do."""
    return method_for(position.rules).fitting(position, lexicon)


def advise(position: Position, lexicon: Lexicon, strategy: Strategy = Strategy.BEST) -> Advice:
    """Return the codes that fit and the best guesses. Raise `NothingFits` if no code fits."""
    return method_for(position.rules).advise(position, lexicon, strategy)


def review(position: Position, secret: str, lexicon: Lexicon) -> tuple[Verdict, ...]:
    """Return a verdict for each row. `secret` is the game's answers, with commas between them."""
    return tuple(review_rows(position, secret, lexicon))


def review_rows(position: Position, secret: str, lexicon: Lexicon) -> Iterator[Verdict]:
    """Yield the verdicts one at a time, so that the caller can do other work between them."""
    return method_for(position.rules).review_rows(position, secret, lexicon)


def _vocabulary(position: Position, lexicon: Lexicon) -> Vocabulary:
    return vocabulary_for(position.rules, position.word_filter.applied_to(lexicon))


def _fitting_boards(position: Position, lexicon: Lexicon) -> Fit:
    return Boards.of(position, _vocabulary(position, lexicon)).fit()


def _advise_boards(position: Position, lexicon: Lexicon, strategy: Strategy) -> Advice:
    boards = Boards.of(position, _vocabulary(position, lexicon))
    return Advice(boards.fit(), suggest_for_boards(boards, strategy))


def _advise_dodger(position: Position, lexicon: Lexicon, strategy: Strategy) -> Advice:
    filtered = FilteredPosition.of(position, _vocabulary(position, lexicon))
    return Advice(filtered.fit(), suggest_against_dodger(filtered, strategy))
