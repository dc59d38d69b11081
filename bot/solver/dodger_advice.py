"""Give hints and reviews for a game against the dodger."""

from collections.abc import Iterator
from math import log2

import numpy as np

from bot.game.rules import Lexicon
from bot.solver.advice import MAX_SUGGESTIONS, Strategy, Suggestion, suggest
from bot.solver.allowance import Allowance
from bot.solver.candidates import FilteredPosition
from bot.solver.dodger_search import MEDIUM, NARROW, WIDE, Beam, DodgerSearch, Win
from bot.solver.feedback import encoder_for
from bot.solver.openings import OpeningCache
from bot.solver.position import Position
from bot.solver.ratings import skill_for
from bot.solver.reviews import Verdict
from bot.solver.self_play import vocabulary_with_secret

NO_LUCK = 50
"""Nothing in this game is left to chance."""
REVIEW_WORK = 5000
"""Once the rows of a review have done this much work, the rest get the narrowest search."""
REGRET_PER_GUESS = 0.25
REGRET_PER_DOUBLING = 0.1

_openings = OpeningCache[list[Win]]()


def suggest_against_dodger(
    filtered: FilteredPosition, strategy: Strategy = Strategy.BEST
) -> tuple[Suggestion, ...]:
    if filtered.position.won or strategy == Strategy.FREQUENCY:
        return suggest(filtered, strategy)
    return tuple(
        Suggestion(
            word,
            filtered.is_candidate(word),
            float(guesses),
            float(guesses > filtered.position.left),
        )
        for word, guesses in _wins(filtered, WIDE)
    )


def review_dodger(position: Position, secret: str, lexicon: Lexicon) -> Iterator[Verdict]:
    vocabulary = vocabulary_with_secret(secret, position, lexicon)
    filtered, work = FilteredPosition.of(position.start(secret), vocabulary), Allowance(REVIEW_WORK)
    pick = _wins(filtered, WIDE)[0]
    for row in position.rows:
        after = filtered.after(row)
        before, left = len(filtered.candidates), len(after.candidates)
        following = _wins(after, NARROW if work.used_up else MEDIUM, work)[0]
        extra = 1 + following.guesses - pick.guesses
        if row.wins or row.guess == pick.first:
            regret = 0.0
        elif left == before:
            regret = 1.0
        elif extra <= 0:
            regret = 0.0
        else:
            doublings = max(0.0, log2(left / _left_by(pick.first, filtered)))
            regret = REGRET_PER_GUESS * extra + REGRET_PER_DOUBLING * doublings
        yield Verdict(*row, before, left, skill_for(regret), NO_LUCK, pick.first)
        filtered, pick = after, following


def _wins(filtered: FilteredPosition, beam: Beam, work: Allowance | None = None) -> list[Win]:
    def solve() -> list[Win]:
        return DodgerSearch(filtered, beam, work).wins(MAX_SUGGESTIONS)

    position = filtered.position
    return solve() if position.rows else _openings.get(filtered.vocabulary, position, solve)


def _left_by(guess: str, filtered: FilteredPosition) -> int:
    words = filtered.vocabulary.codes.subset(filtered.candidates)
    return int(np.bincount(encoder_for(filtered.position.rules).answers(words, guess)).max())
