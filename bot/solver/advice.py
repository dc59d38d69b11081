"""What to guess next."""

from dataclasses import dataclass
from enum import StrEnum
from weakref import WeakKeyDictionary

import numpy as np

from bot.game.rules import Lexicon
from bot.solver.book import Book, book_for
from bot.solver.choices import Choices
from bot.solver.estimate import estimate
from bot.solver.fit import Fit, Situation
from bot.solver.position import Position
from bot.solver.search import Search
from bot.solver.tree import LOSS

SUGGESTED = 5
MAX_TABLE = 7_000_000
"""The most pairs of a candidate and a guess that are searched. Beyond, guesses are estimated."""


class Strategy(StrEnum):
    BEST = "best"
    FREQUENCY = "frequency"


@dataclass(frozen=True)
class Suggestion:
    word: str
    candidate: bool
    """Whether it could be the secret."""
    expected: float | None
    """The mean guesses to finish, this one included, if a search found it."""
    risk: float | None = None
    """The share of those games that would pass the limit."""


@dataclass(frozen=True)
class Advice:
    fit: Fit
    suggestions: tuple[Suggestion, ...]
    """The best first, and none once the game is won."""


# Empty boards are the slowest positions and the commonest, and a book has only a few.
_openings: WeakKeyDictionary[Book, dict[Position, tuple[Suggestion, ...]]] = WeakKeyDictionary()


def advise(position: Position, lexicon: Lexicon, strategy: Strategy = Strategy.BEST) -> Advice:
    """What fits and what to guess. Raises `NothingFits` if nothing does."""
    situation = Situation.of(position, book_for(position.rules, lexicon))
    return Advice(situation.fit(), suggest(situation, strategy))


def suggest(situation: Situation, strategy: Strategy = Strategy.BEST) -> tuple[Suggestion, ...]:
    position = situation.position
    if position.won:
        return ()
    if strategy == Strategy.FREQUENCY:
        return tuple(Suggestion(word, True, None) for word in situation.likeliest(SUGGESTED))
    if len(situation.candidates) <= 2:
        mean = (len(situation.candidates) + 1) / 2
        risk = mean - 1 if position.left == 1 else 0.0
        return tuple(Suggestion(word, True, mean, risk) for word in situation.likeliest(2))
    known = {} if position.rows else _openings.setdefault(situation.book, {})
    if position not in known:
        choices = Choices.of(situation)
        known[position] = _searched(choices) or _estimated(choices, situation)
    return known[position]


def _searched(choices: Choices) -> tuple[Suggestion, ...]:
    count = len(choices.candidates)
    if choices.sampled or count * len(choices.guesses) > MAX_TABLE:
        return ()
    costs = Search(choices).rank(SUGGESTED)
    own = set(choices.own.tolist())
    best = sorted(costs, key=lambda guess: (costs[guess], guess not in own))[:SUGGESTED]
    return tuple(
        Suggestion(choices.guesses[guess], guess in own, *per_game(costs[guess], count))
        for guess in best
    )


def _estimated(choices: Choices, situation: Situation) -> tuple[Suggestion, ...]:
    means = estimate(choices, choices.guesses)
    best = np.argsort(means, kind="stable")[:SUGGESTED]
    words = choices.guesses.only(best[np.isfinite(means[best])])
    return tuple(Suggestion(word, situation.is_candidate(word), None) for word in words)


def per_game(cost: int, games: int) -> tuple[float, float]:
    """A search's cost as the mean number of guesses and the share of games lost."""
    lost, guesses = divmod(cost, LOSS)
    return guesses / games, lost / games
