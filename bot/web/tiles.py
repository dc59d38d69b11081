"""Codes and played rows for the screens beside the board. static/screens/parts.js draws them."""

from typing import Any

from bot.game.rules import Rules
from bot.services.play.boards import Board
from bot.web.views import board_json
from bot.wording.names import peg_names


def code_json(rules: Rules, code: str) -> dict[str, Any]:
    return {
        "labels": [rules.upper(each) for each in code],
        "pegs": None if rules.uses_words else code,
        "spoken": rules.upper(code) if rules.uses_words else peg_names(code),
    }


def grids_json(board: Board) -> list[list[dict[str, Any]]]:
    """Return the rows of each of the game's boards."""
    return [
        [code_json(board.rules, row["guess"]) | row for row in grid["rows"]]
        for grid in board_json(board)["grids"]
    ]
