"""Today's card: one message in a server's recap channel, edited as people finish the daily."""

from dataclasses import dataclass

from bot.game import days
from bot.model.messages import StoredCard
from bot.model.servers import Server
from bot.services.context import Transaction
from bot.services.daily.day_results import DayResults, day_results, server_streak
from bot.services.revisions import revise_daily_cards
from bot.storage.queries import daily_cards, servers


@dataclass(frozen=True)
class DailyCard:
    results: DayResults
    stored: StoredCard
    post_in: int | None
    """The channel for a new message. It is None if the card is only worth editing."""
    streak_at_stake: int
    """The server's streak up to yesterday, while nobody has yet scored today."""
    is_early: bool
    """Whether the daily has so far opened only for players east of the server."""


def note_finish(tx: Transaction, server_id: int, number: int) -> None:
    if _may_post(tx, servers.load(tx.db, server_id), number):
        daily_cards.create(tx.db, server_id, number)
    revise_daily_cards(tx, server_id, number)


def stale(tx: Transaction) -> list[tuple[int, int]]:
    return daily_cards.stale(tx.db)


def load_if_stale(tx: Transaction, server_id: int, number: int) -> DailyCard | None:
    stored = daily_cards.load_if_stale(tx.db, server_id, number)
    if stored is None:
        return None
    server, results = servers.load(tx.db, server_id), day_results(tx, server_id, number)
    may_post = results.finishers and _may_post(tx, server, number)
    at_stake = 0 if results.streak else server_streak(tx, server_id, number - 1)
    post_in = server.recap_channel_id if may_post else None
    return DailyCard(results, stored, post_in, at_stake, number > _today(tx, server))


def mark_shown(tx: Transaction, server_id: int, number: int, shown: StoredCard) -> None:
    daily_cards.mark_shown(tx.db, server_id, number, shown)


def _today(tx: Transaction, server: Server) -> int:
    return days.daily_on(days.local_date(tx.now, server.zone))


def _may_post(tx: Transaction, server: Server, number: int) -> bool:
    """Yesterday's daily is still today's for players in the west, until its recap is posted."""
    today = _today(tx, server)
    is_current = number >= today
    awaits_recap = number == today - 1 and number > server.recapped
    return server.recap_channel_id is not None and (is_current or awaits_recap)
