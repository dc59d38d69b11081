"""Regular work on the database: expiring games, pruning old rows and tracking servers."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.game.days import DAY, HOUR
from bot.services.context import Transaction
from bot.services.daily import recaps
from bot.storage.queries import challenges, events, servers, tombstones

EVENTS_KEPT = HOUR
ENDED_PROMPTS_KEPT = DAY
"""An ended prompt is kept so that a late secret can still be set with its opponent and clue."""
SERVERS_KEPT = 30 * DAY


@dataclass(frozen=True)
class PendingMessages:
    """The cards and recaps that are waiting to be sent to Discord."""

    stale_cards: list[int]
    recaps: list[int]


def sweep(tx: Transaction) -> PendingMessages:
    challenges.delete_prompts_ended_before(tx.db, tx.now - ENDED_PROMPTS_KEPT)
    events.prune(tx.db, tx.now - EVENTS_KEPT)
    tombstones.prune(tx.db, tx.now)
    for server_id in servers.left_before(tx.db, tx.now - SERVERS_KEPT):
        servers.delete(tx.db, server_id)
    return PendingMessages(challenges.stale(tx.db), recaps.due(tx))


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
