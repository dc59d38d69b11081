"""Keeping a player out of one server's games and off its boards. Their points are kept."""

from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed, TooMany
from bot.storage.queries import bans

MAX_BANS = 1000


def ban(tx: Transaction, actor: Actor, player_id: int) -> None:
    server_id = _server_of(actor)
    if not bans.add(tx.db, server_id, player_id):
        raise NotAllowed("That player is already banned from this server's games.")
    if bans.count(tx.db, server_id) > MAX_BANS:
        raise TooMany(f"A server can ban {MAX_BANS:,} players. Unban someone first.")


def unban(tx: Transaction, actor: Actor, player_id: int) -> None:
    if not bans.remove(tx.db, _server_of(actor), player_id):
        raise NotAllowed("That player is not banned from this server's games.")


def is_banned(tx: Transaction, server_id: int | None, player_id: int) -> bool:
    return server_id is not None and bool(bans.banned_among(tx.db, server_id, [player_id]))


def check_not_banned(tx: Transaction, server_id: int | None, player_id: int) -> None:
    if is_banned(tx, server_id, player_id):
        raise NotAllowed(
            "That server's managers have banned you from its games. "
            "You can still play the daily, and play in a DM with me."
        )


def _server_of(actor: Actor) -> int:
    if actor.place.server_id is None:
        raise NotAllowed("That works only in a server that has added me.")
    return actor.place.server_id
