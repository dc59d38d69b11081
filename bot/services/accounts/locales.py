"""The locale that was last seen for each player, which their DMs are written in."""

from bot.services.context import Transaction
from bot.storage.queries import players


def of_player(tx: Transaction, player_id: int) -> str | None:
    return players.locale(tx.db, player_id)


def save(tx: Transaction, player_id: int, tag: str) -> None:
    players.save_locale(tx.db, player_id, tag)
