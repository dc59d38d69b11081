"""Parse the rows that a player types for a game of several boards."""

import re
from collections.abc import Sequence

from bot.game.clues import MAX_ROWS, MAX_TEXT, BadClue, read_clues
from bot.game.marks import BETWEEN_BOARDS, SOLVED, Row
from bot.game.rules import Rules

_EXAMPLE_MARKS = ("BBYBB", "GBBBB", "BBBBB", "BYBBG")


def how_to_write_boards(rules: Rules) -> str:
    marks = BETWEEN_BOARDS.join(_EXAMPLE_MARKS[: rules.boards])
    return (
        f"Write a word and its marks on each of the {rules.boards} boards, such as `salet={marks}` "
        f"(G right place, Y elsewhere, B absent), with `{SOLVED}` for a board already solved."
    )


def read_board_clues(text: str, rules: Rules, earlier: Sequence[Row] = ()) -> tuple[Row, ...]:
    """Parse text such as `salet=GGGGG,BBYBB crony=-,BGBBB` into the rows after `earlier`."""
    if len(text) > MAX_TEXT:
        raise BadClue(f"Those clues are too long. Use at most {MAX_TEXT:,} characters.")
    parts = re.findall(r"[^\s,;=]+", text)
    size = rules.boards + 1
    rows = list(earlier)
    for start in range(0, len(parts), size):
        if len(rows) == MAX_ROWS:
            raise BadClue(f"Give at most {MAX_ROWS} rows.")
        rows.append(_read_row(parts[start : start + size], rules, rows))
    return tuple(rows[len(earlier) :])


def _read_row(parts: list[str], rules: Rules, earlier: Sequence[Row]) -> Row:
    word, *typed = parts
    number = len(earlier) + 1
    if len(typed) != rules.boards or any(set(each) - set("gybGYB") for each in _letters(typed)):
        raise BadClue(f"Row {number}: {how_to_write_boards(rules)}")
    if earlier and earlier[-1].wins:
        raise BadClue(f"Row {number}: Every board was already solved.")
    guess, marks = "", []
    boards = zip(typed, rules.rows_by_board(earlier), strict=True)
    for board, (text, rows) in enumerate(boards, start=1):
        if rows and rows[-1].wins:
            if text != SOLVED:
                raise BadClue(f"Row {number}: Board {board} is solved, so write `{SOLVED}` for it.")
            marks.append(SOLVED)
        elif text == SOLVED:
            raise BadClue(f"Row {number}: No earlier row solves board {board}, so give its marks.")
        else:
            row = read_clues(f"{word}={text}", rules, first=number)[0]
            guess = row.guess
            marks.append(row.marks)
    return Row(guess, BETWEEN_BOARDS.join(marks))


def _letters(typed: list[str]) -> list[str]:
    """Return the marks that are written as letters, and not as squares."""
    return [each for each in typed if each.isalpha()]
