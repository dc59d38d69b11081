"""Turning a board, or typed clues, into a position for the solver."""

from dataclasses import dataclass

from bot.game.clues import read_clues
from bot.game.errors import BadOption
from bot.game.language import ENGLISH, Language
from bot.game.messages import Plural
from bot.game.rules import LIMITS, Rules
from bot.model.games import Mode
from bot.services.play.boards import Board
from bot.solver import Position, Strategy


def position_of_board(board: Board) -> Position:
    """Use only what the board shows, so that no hint can depend on the secret."""
    any_word = board.mode is Mode.CHALLENGE or board.rules.has_own_words
    return Position(board.rules, board.rows, board.given, any_word, board.word_filter)


@dataclass(frozen=True)
class SolveOptions:
    """The options of `/solve` that its buttons carry from one row to the next."""

    hard: bool
    strategy: Strategy
    limit: int = 0
    """The game's limit on guesses, or 0 if the player gave none."""
    language: Language = ENGLISH


def position_from_clues(clues: str, length: int | None, options: SolveOptions) -> Position:
    """Read a game played elsewhere.

    With no limit, the game is taken to allow 6 guesses, or 12 once it has 6 rows.
    """
    rows = read_clues(clues, Rules(language=options.language))
    found = len(rows[0].guess) if rows else length
    if found is not None and length not in (None, found):
        raise BadOption(
            Plural(
                "Those clues have {count} letter, but `length` says {length}.",
                "Those clues have {count} letters, but `length` says {length}.",
                found,
                length=length,
            )
        )
    limit = options.limit or (min(LIMITS) if len(rows) < min(LIMITS) else max(LIMITS))
    rules = Rules(found or Rules.length, limit, options.hard, language=options.language)
    rules.validate()
    return Position(rules, rows)
