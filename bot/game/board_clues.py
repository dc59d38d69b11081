"""Parse the rows that a player types for a game of several boards."""

import re
from collections.abc import Sequence

from bot.game.clues import MAX_ROWS, BadClue, check_text_length, read_clues
from bot.game.marks import BETWEEN_BOARDS, SOLVED, Row
from bot.game.messages import Message
from bot.game.rules import Rules

_EXAMPLE_MARKS = ("BBYBB", "GBBBB", "BBBBB", "BYBBG")


def how_to_write_boards(rules: Rules) -> str:
    return str(_row_help(rules))


def _row_help(rules: Rules) -> Message:
    return Message(
        "Write a word and its marks on each of the {boards} boards, such as `salet={marks}` (G "
        "right place, Y elsewhere, B absent), with `{solved}` for a board already solved.",
        boards=rules.boards,
        marks=BETWEEN_BOARDS.join(_EXAMPLE_MARKS[: rules.boards]),
        solved=SOLVED,
    )


def read_board_clues(text: str, rules: Rules, earlier: Sequence[Row] = ()) -> tuple[Row, ...]:
    """Parse text such as `salet=GGGGG,BBYBB crony=-,BGBBB` into the rows after `earlier`."""
    check_text_length(text)
    parts = re.findall(r"[^\s,;=]+", text)
    size = rules.boards + 1
    rows = list(earlier)
    for start in range(0, len(parts), size):
        if len(rows) == MAX_ROWS:
            raise BadClue("Give at most {limit} rows.", limit=MAX_ROWS)
        rows.append(_read_row(parts[start : start + size], rules, rows))
    return tuple(rows[len(earlier) :])


def _read_row(parts: list[str], rules: Rules, earlier: Sequence[Row]) -> Row:
    word, *typed = parts
    number = len(earlier) + 1
    if len(typed) != rules.boards or any(set(each) - set("gybGYB") for each in _letters(typed)):
        raise BadClue("Row {row}: {problem}", row=number, problem=_row_help(rules))
    if earlier and earlier[-1].wins:
        raise BadClue("Row {row}: Every board was already solved.", row=number)
    guess, marks = "", []
    boards = zip(typed, rules.rows_by_board(earlier), strict=True)
    for board, (text, rows) in enumerate(boards, start=1):
        if rows and rows[-1].wins:
            if text != SOLVED:
                raise BadClue(
                    "Row {row}: Board {board} is solved, so write `{solved}` for it.",
                    row=number,
                    board=board,
                    solved=SOLVED,
                )
            marks.append(SOLVED)
        elif text == SOLVED:
            raise BadClue(
                "Row {row}: No earlier row solves board {board}, so give its marks.",
                row=number,
                board=board,
            )
        else:
            row = read_clues(f"{word}={text}", rules, first=number)[0]
            guess = row.guess
            marks.append(row.marks)
    return Row(guess, BETWEEN_BOARDS.join(marks))


def _letters(typed: list[str]) -> list[str]:
    """Return the marks that are written as letters, and not as squares."""
    return [each for each in typed if each.isalpha()]
