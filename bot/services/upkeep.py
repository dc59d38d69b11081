"""Regular work on the database: expiring games, pruning old rows and tracking servers."""

from collections.abc import Collection

from bot.game import days
from bot.game.days import DAY, HOUR
from bot.model.events import ServerChanged
from bot.services.challenges import closing
from bot.services.context import Transaction
from bot.services.homework import assigning
from bot.services.lists.previews import PREVIEW_LASTS
from bot.services.matches.limits import CLOSED_LOBBIES_KEPT
from bot.services.play import attention, finishing
from bot.storage.coordination import Shards
from bot.storage.queries import (
    application,
    challenges,
    daily_cards,
    deliveries,
    delivery_failures,
    game_uses,
    games,
    launches,
    list_previews,
    matches,
    requests,
    servers,
    tombstones,
    web_sessions,
    word_lists,
)

EVENTS_KEPT = HOUR
ENDED_PROMPTS_KEPT = DAY
"""An ended prompt is kept so that a late secret can still be set with its opponent and clue."""
DELIVERIES_KEPT = 32 * DAY
"""This is longer than any message stays due. A month's podium does until the next month ends."""
FAILURES_KEPT = 7 * DAY
DAILY_CARDS_KEPT = 3 * DAY
SERVERS_KEPT = 30 * DAY


def sweep(tx: Transaction) -> None:
    """Delete the short-lived rows whose time is up."""
    challenges.delete_prompts_ended_before(tx.db, tx.now - ENDED_PROMPTS_KEPT)
    matches.delete_closed_before(tx.db, tx.now - CLOSED_LOBBIES_KEPT)
    requests.prune(tx.db, tx.now - EVENTS_KEPT)
    game_uses.prune(tx.db, tx.now - attention.RECENT)
    tombstones.prune(tx.db, tx.now)
    web_sessions.prune(tx.db, tx.now)
    launches.prune(tx.db, tx.now)
    word_lists.prune_versions(tx.db)
    list_previews.prune(tx.db, tx.now - PREVIEW_LASTS)
    delivery_failures.prune(tx.db, tx.now - FAILURES_KEPT)
    deliveries.prune(tx.db, tx.now - DELIVERIES_KEPT)
    daily_cards.prune(tx.db, days.daily_at(tx.now - DAILY_CARDS_KEPT, "UTC"))


def stale_cards(tx: Transaction) -> dict[int, int | None]:
    return challenges.stale(tx.db)


def servers_to_purge(tx: Transaction) -> list[int]:
    return servers.left_before(tx.db, tx.now - SERVERS_KEPT)


def purge_batch(tx: Transaction, server_id: int) -> bool:
    """Delete some of a departed server's data. Returns False when done, or if the bot is back."""
    if not servers.has_left_before(tx.db, server_id, tx.now - SERVERS_KEPT):
        return False
    return servers.delete_batch(tx.db, server_id)


def heartbeat(tx: Transaction) -> None:
    requests.write_heartbeat(tx.db, tx.now)


def server_joined(tx: Transaction, server_id: int) -> None:
    servers.mark_present(tx.db, server_id)


def servers_present(tx: Transaction, present: Collection[int]) -> None:
    """Cancel the deletion of any of these servers, because the bot is in them."""
    for server_id in servers.ids_left(tx.db).intersection(present):
        server_joined(tx, server_id)


def server_left(tx: Transaction, application_id: int, server_id: int) -> None:
    if application.load_id(tx.db) in (None, application_id):
        servers.mark_left(tx.db, server_id, tx.now)


def channel_deleted(tx: Transaction, server_id: int, channel_id: int) -> None:
    servers.forget_channel(tx.db, server_id, channel_id)
    tx.record(ServerChanged(server_id))


def reconcile_servers(
    tx: Transaction, application_id: int, shards: Shards, present: Collection[int]
) -> bool:
    """Catch up with the servers on these shards that added or removed the bot while it was down.

    Returns False, and marks nothing, if the database belongs to another application. That
    application is in other servers, and their data must not be deleted.
    """
    if application.load_id(tx.db) is None:
        # An older database does not name its application, so its servers are the only evidence.
        known = servers.ids_not_left(tx.db)
        if not known or known.intersection(present):
            application.save_id(tx.db, application_id)
        elif not any(map(shards.holds, known)):
            # They are all on other processes' shards, so those processes must decide.
            return True
    if application.load_id(tx.db) != application_id:
        return False
    servers_present(tx, present)
    for server_id in filter(shards.holds, servers.ids_not_left(tx.db).difference(present)):
        servers.mark_left(tx.db, server_id, tx.now)
    return True


EXPIRED_A_BATCH = 50
"""A transaction ends no more games than this, so that no guess waits long for it."""


def expire_batch(tx: Transaction) -> bool:
    """End some overdue games, or else some challenges or homework. Returns False when done."""
    if overdue := games.overdue(tx.db, tx.now, EXPIRED_A_BATCH):
        for game in overdue:
            finishing.expire(tx, game)
        return True
    # A game expires with its challenge, so these challenges have no unfinished game left.
    due = challenges.overdue(tx.db, tx.now, EXPIRED_A_BATCH)
    for challenge in due:
        closing.close(tx, challenge)
    return bool(due) or assigning.close_overdue(tx, EXPIRED_A_BATCH)
