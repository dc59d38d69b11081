"""Finding the board with which to answer a word that was sent in a DM, and never answered."""

from typing import NamedTuple

from bot.services.context import Transaction
from bot.services.play import boards
from bot.services.play.boards import Board
from bot.storage.queries import board_messages, games, requests

DMS_CHECKED = 1000


class Answer(NamedTuple):
    board: Board
    was_missed: bool


def in_play(tx: Transaction, after_message_id: int) -> dict[int, int]:
    """Return the DMs that have lately been shown an open game, each with its player's id."""
    return board_messages.dms_in_play(tx.db, after_message_id, DMS_CHECKED)


def answer_to(tx: Transaction, player_id: int, channel_id: int, message_id: int) -> Answer | None:
    """A word that was played is owed the board that shows it, and any other an open board."""
    was_played = requests.is_claimed(tx.db, message_id)
    for game_id, shown_stage in board_messages.in_play(tx.db, channel_id):
        if game := games.load(tx.db, game_id):
            board = boards.view(tx, player_id, game)
            if not board.open or (was_played and shown_stage < board.stage):
                return Answer(board, was_missed=False)
            if not was_played:
                return Answer(board, was_missed=True)
    return None
