"""Why no code fits: either the rows contradict each other, or the word is not listed."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count

from bot.game.errors import Refusal
from bot.game.marks import ABSENT, Row
from bot.solver.codes import places
from bot.solver.feedback import all_marks, share_table
from bot.solver.position import Position

MAX_STEPS = 5000
"""After this many steps in all, rows not yet shown to conflict are taken to agree."""

# The full marks that a row may stand for, each as the shares of the letters still to be placed.
Readings = frozenset[tuple[int, ...]]


class NothingFits(Refusal):
    """No accepted code fits the clues."""


class Contradiction(NothingFits):
    """No string of letters at all fits these rows, which are numbered from 1."""

    def __init__(self, rows: list[int], given: str) -> None:
        self.rows = tuple(rows)
        *others, last = map(str, rows)
        if others:
            problem = f"Rows {', '.join(others)} and {last} contradict each other"
        else:
            problem = f"Row {last} is impossible"
        start = f", given that the word starts with {given.upper()}" if given else ""
        super().__init__(f"{problem}{start}. Check the marks.")


def why_nothing_fits(position: Position) -> NothingFits:
    rows = dict(enumerate(position.rows, start=1))
    possible = partial(_possible, position, count())
    if possible(list(rows.values()), position.given):
        noun = position.rules.noun
        return NothingFits(
            f"No accepted {noun} fits those clues. Check the marks: "
            f"if they are right, this game doesn't have that {noun}."
        )
    for number in sorted(rows, reverse=True):
        without = [row for other, row in rows.items() if other != number]
        if not possible(without, position.given):
            del rows[number]
    given_matters = possible(list(rows.values()), "")
    return Contradiction(list(rows), position.given if given_matters else "")


def _possible(position: Position, steps: Iterator[int], rows: list[Row], given: str) -> bool:
    """Whether any string fits, found by giving each played letter its places in turn."""
    rules = position.rules
    letters = sorted(set(given).union(*(row.guess for row in rows)))
    has_filler = not set(rules.alphabet) <= set(letters)
    shares = share_table(rules.length).tolist()
    played = [[places(row.guess).get(letter, 0) for row in rows] for letter in letters]
    fixed = [places(given).get(letter, 0) for letter in letters]

    @cache
    def narrow(readings: Readings, share: int) -> Readings:
        return frozenset(reading[1:] for reading in readings if reading[0] == share)

    @cache
    def fill(turn: int, free: int, readings: tuple[Readings, ...]) -> bool:
        if turn == len(letters):
            return has_filler or not free
        if next(steps) > MAX_STEPS:
            return True
        for chosen in _subsets(free):
            share = shares[chosen | fixed[turn]]
            left = []
            for reading, held in zip(readings, played[turn], strict=True):
                left.append(narrow(reading, share[held]))
                if not left[-1]:
                    break
            if all(left) and fill(turn + 1, free & ~chosen, tuple(left)):
                return True
        return False

    free = (1 << rules.length) - (1 << len(given))
    return fill(0, free, tuple(_readings(position, row, letters) for row in rows))


def _readings(position: Position, row: Row, letters: list[str]) -> Readings:
    rules = position.rules
    number = {marks: index for index, marks in enumerate(all_marks(rules.length))}

    def share(marks: str, letter: str) -> int:
        pairs = zip(row.guess, marks, strict=True)
        return number["".join(kind if each == letter else ABSENT for each, kind in pairs)]

    return frozenset(
        tuple(share(marks, letter) if letter in row.guess else 0 for letter in letters)
        for marks in number
        if rules.reveal(marks) == row.marks
    )


@cache
def _subsets(bits: int) -> list[int]:
    return [each for each in range(bits + 1) if each & bits == each]
