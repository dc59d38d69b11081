"""The emoji summary of a finished game, as plain text that can be copied anywhere."""

from collections.abc import Sequence

from bot.game.jotto import Jotto
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.rules import ALL_LENGTHS, Rules
from bot.model.games import Mode, Status
from bot.services.play.boards import Board

_SQUARES = {RIGHT: "🟩", ELSEWHERE: "🟨", ABSENT: "⬛"}


def summary(board: Board) -> str:
    """It shows no word."""
    rules = board.rules
    heading = [
        Rules.title if rules.title == Rules.title else f"{Rules.title}: {rules.title}",
        str(board.daily or ""),
        score(board),
        None if rules.language.is_english else f"({rules.language.own_name})",
        "(archive)" if board.mode is Mode.ARCHIVE else None,
        "(assisted)" if board.assisted else None,
    ]
    grid = _grid(rules, board.rows)
    if rules.length > max(ALL_LENGTHS):
        # Squares are smaller in a code span, where they fit a phone and count as no emoji.
        grid = [f"`{row}`" for row in grid]
    return "\n".join([" ".join(filter(None, heading)), "", *grid]).rstrip()


def score(board: Board) -> str:
    used = len(board.rows) if board.status is Status.WON else "X"
    return f"{used}/{board.rules.limit}{'*' * board.rules.hard}"


def _grid(rules: Rules, rows: Sequence[Row]) -> list[str]:
    if rules.boards == 1:
        return [_row(rules, row.marks) for row in rows]
    scores = [_board_score(each) for each in rules.rows_by_board(rows)]
    return ["".join(scores[start : start + 2]) for start in range(0, len(scores), 2)]


def _board_score(rows: Sequence[Row]) -> str:
    """Give the number of the guess that solved one of several boards, as a keycap."""
    return f"{len(rows)}\ufe0f\u20e3" if rows and rows[-1].wins else "🟥"


def _row(rules: Rules, marks: str) -> str:
    if rules.positional:
        return "".join(_SQUARES[mark] for mark in marks)
    right = "🟩" if isinstance(rules, Jotto) else "⚫"
    return (right * marks.count(RIGHT) + "⚪" * marks.count(ELSEWHERE)).ljust(len(marks), "➖")
