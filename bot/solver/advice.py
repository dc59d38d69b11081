"""Suggest the next guess, by searching where that is affordable and by estimating elsewhere."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from bot.game.rules import Lexicon
from bot.solver.allowance import Allowance
from bot.solver.candidates import FilteredPosition, Fit
from bot.solver.estimate import estimate
from bot.solver.openings import OpeningCache
from bot.solver.position import Position
from bot.solver.search import Search
from bot.solver.search_space import SearchSpace
from bot.solver.tree import LOSS_PENALTY
from bot.solver.vocabulary import vocabulary_for

MAX_SUGGESTIONS = 5
MAX_SEARCH_PAIRS = 7_000_000
"""If candidates times guesses exceeds this, the guesses are estimated and not searched."""
MAX_LONG_WORD_SEARCH_PAIRS = 2_000_000
"""This applies to long words, whose answers take up to four bytes each."""


class Strategy(StrEnum):
    """BEST loses the fewest games, and then uses the fewest guesses on average.

    FREQUENCY picks the candidate whose letters are the most common at their places.
    """

    BEST = "best"
    FREQUENCY = "frequency"


@dataclass(frozen=True)
class Suggestion:
    word: str
    candidate: bool
    """Whether this word could be the secret."""
    expected: float | None
    """The mean number of guesses needed to finish, counting this one. None without a search."""
    risk: float | None = None
    """The fraction of games that would be lost after this guess. None without a search."""


@dataclass(frozen=True)
class Advice:
    fit: Fit
    suggestions: tuple[Suggestion, ...]
    """The best suggestion comes first. There are none once the game is won."""


_openings = OpeningCache[tuple[Suggestion, ...]]()


def advise(position: Position, lexicon: Lexicon, strategy: Strategy = Strategy.BEST) -> Advice:
    """Return the codes that fit and the best guesses. Raise `NothingFits` if no code fits."""
    lexicon = position.word_filter.applied_to(lexicon)
    filtered = FilteredPosition.of(position, vocabulary_for(position.rules, lexicon))
    return Advice(filtered.fit(), suggest(filtered, strategy))


def suggest(
    filtered: FilteredPosition,
    strategy: Strategy = Strategy.BEST,
    allowance: Allowance | None = None,
) -> tuple[Suggestion, ...]:
    """Return the best guesses. An obscene word, or one that doubles as a slur, is a last resort."""
    best = _best_guesses(filtered, strategy, allowance)
    return tuple(each for each in best if each.word not in filtered.vocabulary.sensitive) or best


def _best_guesses(
    filtered: FilteredPosition, strategy: Strategy, allowance: Allowance | None
) -> tuple[Suggestion, ...]:
    position = filtered.position
    if position.won:
        return ()
    if strategy == Strategy.FREQUENCY:
        return tuple(
            Suggestion(word, candidate=True, expected=None)
            for word in filtered.likeliest(MAX_SUGGESTIONS)
        )
    # With one or two candidates, nothing beats guessing one of them.
    if len(filtered.candidates) <= 2:
        mean = (len(filtered.candidates) + 1) / 2
        risk = mean - 1 if position.left == 1 else 0.0
        return tuple(
            Suggestion(word, candidate=True, expected=mean, risk=risk)
            for word in filtered.likeliest(2)
        )
    if position.rows:
        return _solve(filtered, allowance)
    # An empty board never draws on the allowance, because its result is shared.
    return _openings.get(filtered.vocabulary, position, lambda: _solve(filtered, None))


def _solve(filtered: FilteredPosition, allowance: Allowance | None) -> tuple[Suggestion, ...]:
    space = SearchSpace.of(filtered, allowance)
    return _suggest_by_search(space) or _suggest_by_estimate(space, filtered)


def _suggest_by_search(space: SearchSpace) -> tuple[Suggestion, ...]:
    """Return the cheapest guesses, or nothing if the position is too large to search."""
    count = len(space.candidates)
    max_pairs = MAX_LONG_WORD_SEARCH_PAIRS if space.feedback.long_words else MAX_SEARCH_PAIRS
    if space.sampled or count * len(space.guesses) > max_pairs:
        return ()
    space = space.without_duplicates()
    costs = Search(space).rank(MAX_SUGGESTIONS)
    best = sorted(costs, key=lambda guess: (costs[guess], space.tie_break(guess)))[:MAX_SUGGESTIONS]
    return tuple(
        Suggestion(
            space.guesses[guess],
            guess in space.winning_guesses,
            *mean_and_risk(costs[guess], count),
        )
        for guess in best
    )


def _suggest_by_estimate(space: SearchSpace, filtered: FilteredPosition) -> tuple[Suggestion, ...]:
    means = estimate(space, space.guesses)
    best = np.argsort(means, kind="stable")[:MAX_SUGGESTIONS]
    words = space.guesses.subset(best[np.isfinite(means[best])])
    return tuple(Suggestion(word, filtered.is_candidate(word), None) for word in words)


def mean_and_risk(cost: int, games: int) -> tuple[float, float]:
    """Convert a search's cost to the mean number of guesses and the fraction of games lost."""
    lost, guesses = divmod(cost, LOSS_PENALTY)
    return guesses / games, lost / games
