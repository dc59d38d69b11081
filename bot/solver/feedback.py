"""Feedback in bulk.

Full marks are a base-3 number with a digit for each place. One letter's share of that number
depends only on the places it holds in the secret and in the guess, so marks are a sum of a few
table look-ups. One more table, made from `Rules.reveal`, turns them into what the player is shown.
"""

from functools import cache, lru_cache
from itertools import chain, product

import numpy as np

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row, mark
from bot.game.rules import Rules
from bot.solver.codes import Codes, Flags, Numbers, places

DIGITS = ABSENT + ELSEWHERE + RIGHT


@cache
def all_marks(length: int) -> list[str]:
    """Every string of marks, in the order of their numbers."""
    return ["".join(marks) for marks in product(DIGITS, repeat=length)]


@cache
def share_table(length: int) -> Numbers:
    """A letter's share of the marks, by its places in the secret and in the guess."""

    def spell(held: int, filler: str) -> str:
        return "".join("a" if held >> place & 1 else filler for place in range(length))

    number = {marks: index for index, marks in enumerate(all_marks(length))}
    secrets = [spell(held, "s") for held in range(1 << length)]
    guesses = [spell(held, "g") for held in range(1 << length)]
    shares = [[number[mark(secret, guess)] for guess in guesses] for secret in secrets]
    return np.array(shares, np.min_scalar_type(len(number) - 1))


class Feedback:
    """Numbers the answers that a guess can get under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        revealed = [rules.reveal(marks) for marks in all_marks(rules.length)]
        self.shown = list(dict.fromkeys(revealed))
        """The marks that each answer's number stands for."""
        self._numbers = {marks: number for number, marks in enumerate(self.shown)}
        self.win = self._numbers[RIGHT * rules.length]
        self._shares = share_table(rules.length)
        self._reveal = np.array(
            [self._numbers[marks] for marks in revealed], np.min_scalar_type(len(self.shown) - 1)
        )

    def answers(self, secrets: Codes, guess: str) -> Numbers:
        """The answer that each secret gives to one guess."""
        marks = np.zeros(len(secrets), self._shares.dtype)
        for letter, held in places(guess).items():
            marks += self._shares[:, held].take(secrets.places(letter))
        return self._revealed(marks)

    def fits(self, secrets: Codes, row: Row) -> Flags:
        """Which secrets would have produced exactly this row."""
        return np.equal(self.answers(secrets, row.guess), self._numbers.get(row.marks, -1))

    def table(self, secrets: Codes, guesses: Codes) -> Numbers:
        """The answers, with a row for each secret and a column for each guess."""
        shares = {part: self._share(guesses, *part) for part in set(chain(*secrets.spellings))}
        table = np.empty((len(secrets), len(guesses)), self._reveal.dtype)
        for row, (first, *others) in enumerate(secrets.spellings):
            marks = shares[first].copy()
            for other in others:
                marks += shares[other]
            table[row] = self._revealed(marks)
        return table

    def _share(self, guesses: Codes, letter: str, held: int) -> Numbers:
        share = guesses.shares.get((letter, held))
        if share is None:
            share = self._shares[held].take(guesses.places(letter))
            # Repeated letters are rare, and keeping theirs would take several times the memory.
            if held.bit_count() <= 1:
                guesses.shares[letter, held] = share
        return share

    def _revealed(self, marks: Numbers) -> Numbers:
        hides_nothing = len(self.shown) == len(self._reveal)
        return marks if hides_nothing else self._reveal.take(marks)


@lru_cache(maxsize=32)
def feedback_for(rules: Rules) -> Feedback:
    return Feedback(rules)
