"""What the passing of time does to the database."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.game.days import DAY, HOUR
from bot.services import endings, recaps
from bot.services.context import Tx
from bot.storage import challenges, events, privacy, servers

EVENTS_KEPT = HOUR
SERVERS_KEPT = 30 * DAY


@dataclass(frozen=True)
class Chores:
    """What must now be said in Discord."""

    stale_cards: list[int]
    recaps: list[int]


def sweep(tx: Tx) -> Chores:
    endings.expire(tx)
    events.prune(tx.db, tx.now - EVENTS_KEPT)
    privacy.prune(tx.db, tx.now)
    for server_id in servers.left_before(tx.db, tx.now - SERVERS_KEPT):
        servers.delete(tx.db, server_id)
    return Chores(challenges.stale(tx.db), recaps.due(tx))


def heartbeat(tx: Tx) -> None:
    events.touch(tx.db, tx.now)


def joined(tx: Tx, server_id: int) -> None:
    servers.mark_left(tx.db, server_id, None)


def left(tx: Tx, server_id: int) -> None:
    servers.mark_left(tx.db, server_id, tx.now)


def channel_deleted(tx: Tx, server_id: int, channel_id: int) -> None:
    servers.forget_channel(tx.db, server_id, channel_id)


def take_roll(tx: Tx, present: Collection[int]) -> None:
    """Catch up with the servers that added or removed the bot while it was down."""
    servers.mark_all_left_but(tx.db, present, tx.now)
