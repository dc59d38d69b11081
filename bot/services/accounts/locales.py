"""What the UI needs to store and load in order to choose a reader's language."""

from bot.services.context import Transaction
from bot.storage.queries import players, servers


def of_player(tx: Transaction, player_id: int) -> str | None:
    return players.locale(tx.db, player_id)


def save(tx: Transaction, player_id: int, tag: str) -> None:
    players.save_locale(tx.db, player_id, tag)


def language_of_server(tx: Transaction, server_id: int) -> str | None:
    return servers.load(tx.db, server_id).language
