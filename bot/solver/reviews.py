"""Review a finished game: rate each guess for skill (the choice) and for luck (the outcome)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bot.game.marks import Row
from bot.game.rules import Lexicon
from bot.solver.advice import Suggestion, mean_and_risk, suggest
from bot.solver.allowance import Allowance
from bot.solver.candidates import FilteredPosition
from bot.solver.codes import CodeArray
from bot.solver.estimate import estimate
from bot.solver.feedback import encoder_for
from bot.solver.partitions import count_answers
from bot.solver.position import Position
from bot.solver.ratings import MAX_RATING, skill_for
from bot.solver.search import Search
from bot.solver.search_space import SearchSpace
from bot.solver.self_play import vocabulary_with_secret

REVIEW_ALLOWANCE = 300_000
"""The work that the rows of one review share. Few games need it all."""


@dataclass(frozen=True)
class Verdict:
    """The review of one guess."""

    guess: str
    marks: str
    before: int
    """How many candidates there were before the guess."""
    after: int
    """How many candidates were left after the guess. This is 1 after a win."""
    skill: int
    """From 0 to 99, where 99 means that the guess was as good as the solver's pick.

    It drops by one for each 0.01 guesses added to the mean game, and for each extra 1% of games
    lost.
    """
    luck: int
    """From 0 to 99: the fraction of possible secrets that would have left more candidates.

    Secrets that would have left the same number count as half.
    """
    pick: str
    """What the solver would have played."""


def review_rows(position: Position, secret: str, lexicon: Lexicon) -> Iterator[Verdict]:
    """Yield the verdicts one at a time, so that the caller can do other work between them."""
    vocabulary = vocabulary_with_secret(secret, position, lexicon)
    filtered = FilteredPosition.of(position.start(secret), vocabulary)
    allowance = Allowance(REVIEW_ALLOWANCE)
    for row in position.rows:
        pick = suggest(filtered, allowance=allowance)[0]
        after, luck = _remaining_and_luck(filtered, row)
        skill = skill_for(_regret(filtered, row.guess, pick, allowance))
        yield Verdict(*row, len(filtered.candidates), after, skill, luck, pick.word)
        filtered = filtered.after(row)


def overall_ratings(verdicts: Sequence[Verdict]) -> tuple[int, int]:
    """Return the mean skill and the mean luck of a game."""
    skill, luck = sum(each.skill for each in verdicts), sum(each.luck for each in verdicts)
    return round(skill / len(verdicts)), round(luck / len(verdicts))


def _regret(
    filtered: FilteredPosition, guess: str, pick: Suggestion, allowance: Allowance
) -> float:
    """Return how much worse the guess is than the pick: extra mean guesses plus extra risk."""
    if guess == pick.word:
        return 0.0
    if filtered.position.left == 1:
        # On the last turn, the only thing that matters is whether the guess could win.
        return 0.0 if filtered.is_candidate(guess) else 1.0
    space = SearchSpace.of(filtered, allowance)
    if pick.expected is not None and pick.risk is not None and not space.sampled:
        cost = Search(space.without_duplicates()).cost(guess)
        if cost is not None:
            expected, risk = mean_and_risk(cost, len(space.candidates))
            if risk < pick.risk:
                return 0.0
            return max(0.0, expected - pick.expected) + risk - pick.risk
    played, picked = estimate(space, CodeArray.of([guess, pick.word], len(guess)))
    return float(played - picked)


def _remaining_and_luck(filtered: FilteredPosition, row: Row) -> tuple[int, int]:
    """Return how many candidates the row left, and its luck rating."""
    feedback = encoder_for(filtered.position.rules)
    answers = feedback.answers(filtered.vocabulary.codes.subset(filtered.candidates), row.guess)
    given, sizes = count_answers(answers, feedback.answer_count)
    answer = feedback.answer_of(row.marks)
    after = int(sizes[given == answer].sum())
    # A win leaves nothing to choose from.
    left, own = np.where(given == feedback.win, 0, sizes), 0 if answer == feedback.win else after
    worse, same = sizes[left > own].sum() / len(answers), sizes[left == own].sum() / len(answers)
    return after, round(MAX_RATING * float(worse + same / 2))
