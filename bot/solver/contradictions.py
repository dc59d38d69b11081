"""Explain why no code fits: either the rows contradict each other, or the word is not listed."""

from functools import partial
from itertools import count

from bot.game.errors import Refusal
from bot.game.messages import Message
from bot.solver.counted_rows import any_string_fits_counts
from bot.solver.placed_rows import any_string_fits_marks
from bot.solver.position import Position


class NothingFits(Refusal):
    """No accepted code fits the clues."""


class Contradiction(NothingFits):
    """No string of letters, listed or not, fits these rows. The rows are numbered from 1."""

    def __init__(self, rows: list[int], given: str) -> None:
        self.rows = tuple(rows)
        super().__init__(_name_the_rows(rows, given))


def _name_the_rows(rows: list[int], given: str) -> Message:
    if len(rows) > 1 and given:
        return Message(
            "Rows {rows} contradict each other, given that the word starts with {start}. Check "
            "the marks.",
            rows=rows,
            start=given,
        )
    if len(rows) > 1:
        return Message("Rows {rows} contradict each other. Check the marks.", rows=rows)
    if given:
        return Message(
            "Row {row} is impossible, given that the word starts with {start}. Check the marks.",
            row=rows[0],
            start=given,
        )
    return Message("Row {row} is impossible. Check the marks.", row=rows[0])


def why_nothing_fits(position: Position) -> NothingFits:
    """Return the error to show for a position that no accepted code fits."""
    rows = dict(enumerate(position.rows, start=1))
    possible = (
        partial(any_string_fits_marks, position.rules)
        if position.rules.positional
        else partial(any_string_fits_counts, position.rules, count())
    )
    if possible(list(rows.values()), position.given):
        if position.rules.uses_words:
            return NothingFits(
                "No accepted word fits those clues. Check the marks: if they are right, this "
                "game doesn't have that word."
            )
        return NothingFits(
            "No accepted code fits those clues. Check the marks: if they are right, this game "
            "doesn't have that code."
        )
    # Drop each row that the contradiction does not need, so that only the rows at fault are named.
    for number in sorted(rows, reverse=True):
        without = [row for other, row in rows.items() if other != number]
        if not possible(without, position.given):
            del rows[number]
    given_matters = possible(list(rows.values()), "")
    return Contradiction(list(rows), position.rules.upper(position.given) if given_matters else "")
