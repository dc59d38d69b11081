"""Creating a game on a puzzle."""

from bot.model.games import Game, Mode
from bot.services.context import Transaction
from bot.services.revisions import revise_game
from bot.storage.queries import games


def create(
    tx: Transaction,
    puzzle_id: int,
    mode: Mode,
    *,
    hard: bool,
    player_id: int | None,
    channel_id: int | None,
    expires_at: float | None = None,
) -> Game:
    game = games.create(
        tx.db,
        puzzle_id=puzzle_id,
        mode=mode,
        hard=hard,
        player_id=player_id,
        channel_id=channel_id,
        now=tx.now,
        expires_at=expires_at,
    )
    revise_game(tx, game)
    return game
