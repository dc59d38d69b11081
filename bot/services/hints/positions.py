"""Turning a board, or typed clues, into a position for the solver."""

from bot.game.clues import read_clues
from bot.game.errors import BadOption
from bot.game.rules import LIMITS, Rules
from bot.services.play.boards import Board
from bot.solver import Position
from bot.storage.queries.games import Mode


def position_of_board(board: Board) -> Position:
    """Use only what the board shows, so that no hint can depend on the secret."""
    any_word = board.mode is Mode.CHALLENGE
    return Position(board.rules, board.rows, board.given, any_word, board.word_filter)


def position_from_clues(clues: str, length: int | None, hard: bool, limit: int | None) -> Position:
    """Read a game played elsewhere.

    With no `limit`, the game is taken to allow 6 guesses, or 12 once it has 6 rows.
    """
    rows = read_clues(clues)
    found = len(rows[0].guess) if rows else length
    if length not in (None, found):
        raise BadOption(f"Those clues have {found} letters, but `length` says {length}.")
    limit = limit or (min(LIMITS) if len(rows) < min(LIMITS) else max(LIMITS))
    return Position(Rules(found or Rules.length, limit, hard), rows)
