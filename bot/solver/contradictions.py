"""Explain why no code fits: either the rows contradict each other, or the word is not listed."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count

from bot.game.errors import Refusal
from bot.game.marks import ABSENT, Row
from bot.solver.codes import place_masks
from bot.solver.feedback import all_marks, contribution_table
from bot.solver.position import Position

MAX_STEPS = 5000
"""The search gives up after this many steps in total, and then assumes that the rows agree."""

# A reading is one string of full marks that a row could stand for. A row that shows only counts has
# several. Each reading is stored as the contribution (see `feedback`) of every letter that has not
# been placed yet.
Readings = frozenset[tuple[int, ...]]


class NothingFits(Refusal):
    """No accepted code fits the clues."""


class Contradiction(NothingFits):
    """No string of letters, listed or not, fits these rows. The rows are numbered from 1."""

    def __init__(self, rows: list[int], given: str) -> None:
        self.rows = tuple(rows)
        *others, last = map(str, rows)
        if others:
            problem = f"Rows {', '.join(others)} and {last} contradict each other"
        else:
            problem = f"Row {last} is impossible"
        start = f", given that the word starts with {given}" if given else ""
        super().__init__(f"{problem}{start}. Check the marks.")


def why_nothing_fits(position: Position) -> NothingFits:
    """Return the error to show for a position that no accepted code fits."""
    rows = dict(enumerate(position.rows, start=1))
    possible = partial(_any_string_fits, position, count())
    if possible(list(rows.values()), position.given):
        noun = position.rules.noun
        return NothingFits(
            f"No accepted {noun} fits those clues. Check the marks: "
            f"if they are right, this game doesn't have that {noun}."
        )
    # Drop each row that the contradiction does not need, so that only the rows at fault are named.
    for number in sorted(rows, reverse=True):
        without = [row for other, row in rows.items() if other != number]
        if not possible(without, position.given):
            del rows[number]
    given_matters = possible(list(rows.values()), "")
    return Contradiction(list(rows), position.rules.upper(position.given) if given_matters else "")


def _any_string_fits(position: Position, steps: Iterator[int], rows: list[Row], given: str) -> bool:
    """Return whether any string of letters, listed or not, would produce these rows.

    This is a backtracking search. It takes the played letters one at a time, and tries each subset
    of the free places for that letter. A choice rules out the readings that disagree with it, and
    fails if that leaves some row with no reading. Places still free at the end need a letter that
    was never played.
    """
    rules = position.rules
    letters = sorted(set(given).union(*(row.guess for row in rows)))
    has_unplayed_letter = not set(rules.alphabet) <= set(letters)
    contributions = contribution_table(rules.length).tolist()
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
    return place_letters(0, free, tuple(_readings(position, row, letters) for row in rows))


def _readings(position: Position, row: Row, letters: list[str]) -> Readings:
    rules = position.rules
    number = {marks: index for index, marks in enumerate(all_marks(rules.length))}

    def contribution(marks: str, letter: str) -> int:
        pairs = zip(row.guess, marks, strict=True)
        return number["".join(kind if each == letter else ABSENT for each, kind in pairs)]

    return frozenset(
        tuple(contribution(marks, letter) if letter in row.guess else 0 for letter in letters)
        for marks in number
        if rules.reveal(marks) == row.marks
    )


@cache
def _subsets(bits: int) -> list[int]:
    """Return every bit mask that uses only these bits."""
    return [each for each in range(bits + 1) if each & bits == each]
