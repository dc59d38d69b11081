"""Compute the feedback for many secrets and guesses at once.

A string of marks is encoded as a base-3 number with one digit for each place: B is 0, Y is 1 and G
is 2. Each letter of the guess contributes the digits at its own places. That contribution depends
only on where the letter is in the secret and in the guess, so it can be looked up in a small table.
The full marks are the sum of the letters' contributions.

Some variants show less than the full marks. A second table, built from `Rules.reveal`, converts the
full marks to an answer: a number that stands for what the player is shown.
"""

from functools import cache, lru_cache
from itertools import chain, product

import numpy as np

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row, mark
from bot.game.rules import Rules
from bot.solver.codes import BoolArray, CodeArray, IntArray, place_masks

DIGITS = ABSENT + ELSEWHERE + RIGHT


@cache
def all_marks(length: int) -> list[str]:
    """Return every string of marks, ordered so that each one's index is its base-3 number."""
    return ["".join(marks) for marks in product(DIGITS, repeat=length)]


@cache
def contribution_table(length: int) -> IntArray:
    """Tabulate a letter's contribution, indexed by its place masks in the secret and the guess."""

    def spell(mask: int, filler: str) -> str:
        return "".join("a" if mask >> place & 1 else filler for place in range(length))

    number = {marks: index for index, marks in enumerate(all_marks(length))}
    secrets = [spell(mask, "s") for mask in range(1 << length)]
    guesses = [spell(mask, "g") for mask in range(1 << length)]
    contributions = [[number[mark(secret, guess)] for guess in guesses] for secret in secrets]
    return np.array(contributions, np.min_scalar_type(len(number) - 1))


class FeedbackEncoder:
    """Computes answers under one set of rules. Each possible answer has a number."""

    def __init__(self, rules: Rules) -> None:
        revealed = [rules.reveal(marks) for marks in all_marks(rules.length)]
        self.shown_marks = list(dict.fromkeys(revealed))
        """The marks that the player is shown, indexed by the answer's number."""
        self._numbers = {marks: number for number, marks in enumerate(self.shown_marks)}
        self.win = self._numbers[RIGHT * rules.length]
        self._contributions = contribution_table(rules.length)
        self._reveal = np.array(
            [self._numbers[marks] for marks in revealed],
            np.min_scalar_type(len(self.shown_marks) - 1),
        )

    def answers(self, secrets: CodeArray, guess: str) -> IntArray:
        """Return the answer that each secret gives to one guess."""
        marks = np.zeros(len(secrets), self._contributions.dtype)
        for letter, mask in place_masks(guess).items():
            marks += self._contributions[:, mask].take(secrets.place_mask(letter))
        return self._revealed(marks)

    def fits(self, secrets: CodeArray, row: Row) -> BoolArray:
        """Return, for each secret, whether it would have produced exactly this row."""
        return np.equal(self.answers(secrets, row.guess), self._numbers.get(row.marks, -1))

    def table(self, secrets: CodeArray, guesses: CodeArray) -> IntArray:
        """Return a table of answers, with a row for each secret and a column for each guess."""
        contributions = {
            part: self._contribution(guesses, *part) for part in set(chain(*secrets.spellings))
        }
        table = np.empty((len(secrets), len(guesses)), self._reveal.dtype)
        for row, (first, *others) in enumerate(secrets.spellings):
            marks = contributions[first].copy()
            for other in others:
                marks += contributions[other]
            table[row] = self._revealed(marks)
        return table

    def _contribution(self, guesses: CodeArray, letter: str, mask: int) -> IntArray:
        contribution = guesses.contributions.get((letter, mask))
        if contribution is None:
            contribution = self._contributions[mask].take(guesses.place_mask(letter))
            # Repeated letters are not cached. They are rare, and caching them would take several
            # times as much memory.
            if mask.bit_count() <= 1:
                guesses.contributions[letter, mask] = contribution
        return contribution

    def _revealed(self, marks: IntArray) -> IntArray:
        hides_nothing = len(self.shown_marks) == len(self._reveal)
        return marks if hides_nothing else self._reveal.take(marks)


@lru_cache(maxsize=32)
def encoder_for(rules: Rules) -> FeedbackEncoder:
    return FeedbackEncoder(rules)
