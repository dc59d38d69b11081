"""Search for a string of letters, listed or not, that fits rows which show only counts.

The work grows quickly with the length, but only short codes are played with counts.
"""

from collections.abc import Iterator
from functools import cache

from bot.game.marks import ABSENT, Row
from bot.game.rules import Rules
from bot.solver.codes import place_masks
from bot.solver.mark_numbers import contributions_by_guess_mask, decode, encode

MAX_STEPS = 5000
"""The search gives up after this many steps in total, and then assumes that the rows agree."""

# A reading is one string of full marks that a row could stand for. Each reading is stored as the
# contribution (see `mark_numbers`) of every letter that has not been placed yet.
Readings = frozenset[tuple[int, ...]]


def any_string_fits_counts(rules: Rules, steps: Iterator[int], rows: list[Row], given: str) -> bool:
    """Return whether any string of letters, listed or not, would produce these rows.

    This is a backtracking search. It takes the played letters one at a time, and tries each subset
    of the free places for that letter. A choice rules out the readings that disagree with it, and
    fails if that leaves some row with no reading. Places still free at the end need a letter that
    was never played.
    """
    letters = sorted(set(given).union(*(row.guess for row in rows)))
    has_unplayed_letter = not set(rules.alphabet) <= set(letters)
    contributions = [
        contributions_by_guess_mask(mask, rules.length).tolist()
        for mask in range(1 << rules.length)
    ]
    played = [[place_masks(row.guess).get(letter, 0) for row in rows] for letter in letters]
    fixed = [place_masks(given).get(letter, 0) for letter in letters]

    @cache
    def narrow(readings: Readings, contribution: int) -> Readings:
        return frozenset(reading[1:] for reading in readings if reading[0] == contribution)

    @cache
    def place_letters(letter_index: int, free: int, readings: tuple[Readings, ...]) -> bool:
        if letter_index == len(letters):
            return has_unplayed_letter or not free
        if next(steps) > MAX_STEPS:
            return True
        for chosen in _subsets(free):
            contribution = contributions[chosen | fixed[letter_index]]
            remaining = []
            for reading, mask in zip(readings, played[letter_index], strict=True):
                remaining.append(narrow(reading, contribution[mask]))
                if not remaining[-1]:
                    break
            if all(remaining) and place_letters(letter_index + 1, free & ~chosen, tuple(remaining)):
                return True
        return False

    free = (1 << rules.length) - (1 << len(given))
    return place_letters(0, free, tuple(_readings(rules, row, letters) for row in rows))


def _readings(rules: Rules, row: Row, letters: list[str]) -> Readings:
    all_marks = (decode(number, rules.length) for number in range(3**rules.length))

    def contribution(marks: str, letter: str) -> int:
        pairs = zip(row.guess, marks, strict=True)
        return encode("".join(kind if each == letter else ABSENT for each, kind in pairs))

    return frozenset(
        tuple(contribution(marks, letter) if letter in row.guess else 0 for letter in letters)
        for marks in all_marks
        if rules.reveal(marks) == row.marks
    )


@cache
def _subsets(bits: int) -> list[int]:
    """Return every bit mask that uses only these bits."""
    return [each for each in range(bits + 1) if each & bits == each]
