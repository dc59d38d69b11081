"""Explain why no code fits: either the rows contradict each other, or the word is not listed."""

from functools import partial
from itertools import count

from bot.game.errors import Refusal
from bot.solver.counted_rows import any_string_fits_counts
from bot.solver.placed_rows import any_string_fits_marks
from bot.solver.position import Position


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
    possible = (
        partial(any_string_fits_marks, position.rules)
        if position.rules.positional
        else partial(any_string_fits_counts, position.rules, count())
    )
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
