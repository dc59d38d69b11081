"""Posting the summary of a finished game."""

from dataclasses import replace

from bot.game.errors import Refusal
from bot.model.games import Mode
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.play import boards
from bot.services.play.boards import Board
from bot.services.play.lookup import finished_game
from bot.services.scores import crediting
from bot.storage.queries import games, results, shares


def share(tx: Transaction, actor: Actor, game_id: int | None) -> Board:
    access.check_not_banned(tx, actor.place.server_id, actor.id)
    game = finished_game(tx, actor, game_id)
    if not shares.claim(tx.db, game.id, access.channel_of(actor)):
        raise Refusal("That game has already been shared in this channel.")
    score = results.score(tx.db, actor.id, game.id)
    if game.mode is Mode.DAILY and actor.place.server_id is not None and score is not None:
        crediting.credit_daily(tx, game, actor.id, actor.place.server_id, score)
    board = boards.view(tx, actor.id, game)
    helped = actor.id in games.assisted_players(tx.db, game.id)
    return replace(board, assisted=board.assisted or helped)


def unshare(tx: Transaction, actor: Actor, game_id: int) -> None:
    """Allow a game to be shared again, because its summary could not be sent."""
    shares.release(tx.db, game_id, access.channel_of(actor))
