"""How well each guess of a finished game was chosen, and how well it turned out."""

from dataclasses import dataclass
from math import floor

import numpy as np

from bot.game.marks import Row
from bot.game.rules import Lexicon
from bot.solver.advice import Suggestion, per_game, suggest
from bot.solver.choices import Choices
from bot.solver.codes import Codes
from bot.solver.estimate import estimate
from bot.solver.feedback import feedback_for
from bot.solver.fit import Situation
from bot.solver.games import book_with
from bot.solver.position import Position
from bot.solver.search import Search

TOP = 99


@dataclass(frozen=True)
class Verdict:
    guess: str
    marks: str
    before: int
    """How many candidates there were before the guess."""
    after: int
    """How many fitted its marks too: 1 after a win."""
    skill: int
    """99, less a point for each hundredth of a guess, or of a loss, that it gives away."""
    luck: int
    """The share of the candidates that would have left more to choose from, ties counting half."""
    pick: str
    """What the solver would have played."""


def review(position: Position, secret: str, lexicon: Lexicon) -> tuple[Verdict, ...]:
    """A verdict on each row of a game."""
    book = book_with(secret, position, lexicon)
    board = position.start(secret)
    verdicts = []
    for row in position.rows:
        situation = Situation.of(board, book)
        pick = suggest(situation)[0]
        after, luck = _outcome(situation, row)
        skill = _skill(_regret(situation, row.guess, pick))
        verdicts.append(Verdict(*row, len(situation.candidates), after, skill, luck, pick.word))
        board = board.after(row)
    return tuple(verdicts)


def _skill(regret: float) -> int:
    # Rounding first keeps an exact hundredth from being floored to the one below.
    return TOP - floor(min(TOP, max(0.0, round(100 * regret, 6))))


def _regret(situation: Situation, guess: str, pick: Suggestion) -> float:
    """The guesses and losses that this guess adds to the mean game, beside the solver's pick."""
    if guess == pick.word:
        return 0.0
    if situation.position.left == 1:
        # Nothing follows the last guess, so all that counts is that it could win.
        return 0.0 if situation.is_candidate(guess) else 1.0
    choices = Choices.of(situation)
    if pick.expected is not None and pick.risk is not None:
        cost = Search(choices).cost(guess)
        if cost is not None:
            expected, risk = per_game(cost, len(choices.candidates))
            if risk < pick.risk:
                return 0.0
            return max(0.0, expected - pick.expected) + risk - pick.risk
    played, picked = estimate(choices, Codes.of([guess, pick.word], len(guess)))
    return float(played - picked)


def _outcome(situation: Situation, row: Row) -> tuple[int, int]:
    """How many candidates the row left, and its luck."""
    feedback = feedback_for(situation.position.rules)
    answers = feedback.answers(situation.book.codes.only(situation.candidates), row.guess)
    sizes = np.bincount(answers, minlength=len(feedback.shown))
    answer = feedback.shown.index(row.marks)
    after = int(sizes[answer])
    sizes[feedback.win] = 0  # A win leaves nothing to choose from.
    worse, same = np.mean(sizes[answers] > sizes[answer]), np.mean(sizes[answers] == sizes[answer])
    return after, round(TOP * float(worse + same / 2))
