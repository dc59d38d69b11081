"""Regular work on the database: pruning old rows and tracking servers."""

from collections.abc import Collection

from bot.game.days import DAY, HOUR
from bot.services.context import Transaction
from bot.storage.queries import challenges, events, servers, tombstones

EVENTS_KEPT = HOUR
ENDED_PROMPTS_KEPT = DAY
"""An ended prompt is kept so that a late secret can still be set with its opponent and clue."""
SERVERS_KEPT = 30 * DAY


def sweep(tx: Transaction) -> None:
    """Delete the short-lived rows whose time is up."""
    challenges.delete_prompts_ended_before(tx.db, tx.now - ENDED_PROMPTS_KEPT)
    events.prune(tx.db, tx.now - EVENTS_KEPT, tx.now + EVENTS_KEPT)
    tombstones.prune(tx.db, tx.now)


def stale_cards(tx: Transaction) -> list[int]:
    return challenges.stale(tx.db)


def servers_to_purge(tx: Transaction) -> list[int]:
    return servers.left_before(tx.db, tx.now - SERVERS_KEPT)


def purge_batch(tx: Transaction, server_id: int) -> bool:
    """Delete some of a departed server's data. Returns False when done, or if the bot is back."""
    if not servers.has_left_before(tx.db, server_id, tx.now - SERVERS_KEPT):
        return False
    return servers.delete_batch(tx.db, server_id)


def heartbeat(tx: Transaction) -> None:
    events.touch(tx.db, tx.now)


def server_joined(tx: Transaction, server_id: int) -> None:
    servers.mark_left(tx.db, server_id, None)


def server_left(tx: Transaction, server_id: int) -> None:
    servers.mark_left(tx.db, server_id, tx.now)


def channel_deleted(tx: Transaction, server_id: int, channel_id: int) -> None:
    servers.forget_channel(tx.db, server_id, channel_id)


def reconcile_servers(tx: Transaction, present: Collection[int]) -> None:
    """Catch up with the servers that added or removed the bot while it was down."""
    servers.mark_all_left_but(tx.db, present, tx.now)
