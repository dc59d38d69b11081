"""Encode marks as numbers, and work out what one letter contributes to such a number.

A string of marks is a base-3 number with one digit for each place: B is 0, Y is 1 and G is 2. Each
letter of the guess contributes the digits at its own places. That contribution depends only on the
letter's place masks in the secret and in the guess. The full marks are the sum of the letters'
contributions.

Long words have millions of pairs of masks, so contributions are computed for one mask at a time.
"""

from functools import lru_cache

import numpy as np

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT
from bot.solver.codes import IntArray

DIGITS = ABSENT + ELSEWHERE + RIGHT
_TO_DIGITS = str.maketrans(DIGITS, "012")


def number_type(length: int) -> np.dtype[np.integer]:
    """Return the narrowest type that holds the number of any marks of this length."""
    return np.min_scalar_type(3**length - 1)


def are_marks(text: str, length: int) -> bool:
    return len(text) == length and set(text) <= set(DIGITS)


def encode(marks: str) -> int:
    return int(marks.translate(_TO_DIGITS), 3)


@lru_cache(maxsize=4096)
def decode(number: int, length: int) -> str:
    return "".join(DIGITS[number // 3**power % 3] for power in reversed(range(length)))


@lru_cache(maxsize=384)
def contributions_by_guess_mask(secret_mask: int, length: int) -> IntArray:
    """Return what a letter at these places of the secret contributes, for each mask in a guess."""
    return _contributions(np.array(secret_mask), np.arange(1 << length), length)


@lru_cache(maxsize=256)
def contributions_by_secret_mask(guess_mask: int, length: int) -> IntArray:
    """Return what a letter at these places of the guess contributes, for each mask in a secret."""
    return _contributions(np.arange(1 << length), np.array(guess_mask), length)


def _contributions(secret: IntArray, guess: IntArray, length: int) -> IntArray:
    right, misplaced = secret & guess, guess & ~secret
    unmatched = np.bitwise_count(secret & ~guess)
    numbers = np.zeros_like(right)
    for place in range(length):
        # Each unmatched copy in the secret makes one misplaced copy a Y, from left to right.
        elsewhere = misplaced >> place & (unmatched > 0)
        unmatched = unmatched - elsewhere
        numbers = 3 * numbers + 2 * (right >> place & 1) + elsewhere
    return numbers.astype(number_type(length))
