"""Review a game of several boards."""

from collections.abc import Iterator
from math import log

import numpy as np

from bot.game.marks import Row
from bot.game.rules import Lexicon
from bot.solver.allowance import Allowance
from bot.solver.boards import Boards
from bot.solver.boards_advice import ENDGAME_WORK, rate
from bot.solver.feedback import encoder_for
from bot.solver.position import Position
from bot.solver.ratings import MAX_RATING, skill_for
from bot.solver.reviews import Verdict
from bot.solver.vocabulary import vocabulary_for

REVIEW_WORK = 2 * ENDGAME_WORK
"""The endgame searches of one review share this much work."""
_STEPS = 20
"""Luck compares the logarithms of the boards' sizes, in this many steps to the unit."""


def review_boards(position: Position, secret: str, lexicon: Lexicon) -> Iterator[Verdict]:
    vocabulary = vocabulary_for(position.rules, position.word_filter.applied_to(lexicon))
    for word in position.rules.answers(secret, position.rows):
        vocabulary = vocabulary.including(word)
    boards, work = Boards.of(position.start(secret), vocabulary), Allowance(REVIEW_WORK)
    for row in position.rows:
        (pick, *_), (played,) = rate(boards, [row.guess], work)
        after = boards.after(row)
        regret = max(0.0, played.mean - pick.mean) + (played.risk or 0) - (pick.risk or 0)
        reveals = len(after.open) < len(boards.open) or after.count < boards.count
        if not reveals and not _could_reveal(boards, row.guess):
            regret = 1.0
        luck = _luck(boards, after, row)
        yield Verdict(*row, boards.count, after.count, skill_for(regret), luck, pick.word)
        boards = after


def _could_reveal(boards: Boards, guess: str) -> bool:
    feedback, codes = encoder_for(boards.position.rules), boards.vocabulary.codes
    return any(np.ptp(feedback.answers(codes.subset(each), guess)) for each in boards.candidates)


def _luck(before: Boards, after: Boards, row: Row) -> int:
    """Rate how seldom other secrets would have left fewer combinations of words."""
    feedback, codes = encoder_for(before.position.rules), before.vocabulary.codes
    chances, own = np.ones(1), 0
    for index, board in before.open.items():
        answers = feedback.answers(codes.subset(board.candidates), row.guess)
        left = np.where(answers == feedback.win, 0, np.bincount(answers)[answers])
        chances = np.convolve(chances, np.bincount([*map(_doubt, left.tolist())]) / len(left))
        own += _doubt(len(after.open[index].candidates) if index in after.open else 0)
    share = chances[own + 1 :].sum() + chances[own : own + 1].sum() / 2
    return round(MAX_RATING * round(float(share), 9))


def _doubt(size: int) -> int:
    """A solved board is as much better than a known word as that is better than two words."""
    return round(_STEPS * log(2 * size)) if size else 0
