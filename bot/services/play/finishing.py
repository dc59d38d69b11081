"""Ending a game. `bot/services/endings.py` lists what follows from that."""

from bot.model.games import Game, Mode, Status
from bot.services.context import Transaction
from bot.services.revisions import revise_game
from bot.storage.queries import games


def finish(tx: Transaction, game: Game, status: Status) -> Game:
    ended_at = tx.now if game.expires_at is None else min(tx.now, game.expires_at)
    game = game._replace(status=status, ended_at=ended_at)
    games.end(tx.db, game)
    tx.after_game(tx, game)
    revise_game(tx, game)
    return game


def expire_games_of(tx: Transaction, player_id: int) -> None:
    """End this player's overdue games. Everyone else's are left to upkeep."""
    for game in games.overdue_of(tx.db, player_id, tx.now):
        expire(tx, game)


def expire(tx: Transaction, game: Game) -> None:
    finish(tx, game, Status.VOID if game.mode is Mode.RACE else Status.EXPIRED)
