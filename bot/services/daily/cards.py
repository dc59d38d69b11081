"""Today's card: one message in a server, edited as people finish the daily."""

from dataclasses import dataclass, replace

from bot.game import days
from bot.model.messages import StoredCard
from bot.model.scores import LeaderboardKind
from bot.model.servers import Server
from bot.services.context import Transaction
from bot.services.daily import recap_channels
from bot.services.daily.day_results import DayResults, day_results, finishers_of, server_streak
from bot.services.daily.recap_channels import RecapChannels
from bot.services.revisions import revise_daily_cards
from bot.storage.queries import daily_cards, daily_servers, servers, winning_days


@dataclass(frozen=True)
class DailyCard:
    results: DayResults
    stored: StoredCard
    post_in: RecapChannels
    """The channels for a new message. There are none if the card is only worth editing."""
    streak_at_stake: int
    """The server's streak up to yesterday, while nobody has yet scored today."""
    is_early: bool
    """Whether the daily has so far opened only for players east of the server."""
    is_first: bool
    """Whether this is the first card in a channel that nobody chose for it."""


def note_finish(tx: Transaction, server_id: int, number: int, *, scored: bool) -> None:
    if scored:
        winning_days.add(tx.db, server_id, number)
    server = servers.load(tx.db, server_id)
    if not server.recap_stopped and _is_recent(tx, server, number):
        daily_cards.create(tx.db, server_id, number)
    # A late finish can also change the streak on the next day's card.
    revise_daily_cards(tx, server_id, number)


def follow_channel(tx: Transaction, server: Server) -> None:
    """Move the current cards to a newly chosen channel, and start any that are missing."""
    today = _today(tx, server)
    current = [each for each in range(today - 1, today + 3) if _is_current(tx, server, each)]
    for number in current:
        if finishers_of(tx, server.id, LeaderboardKind.DAILY, number):
            daily_cards.create(tx.db, server.id, number)
    revise_daily_cards(tx, server.id, current[0])


def stale(tx: Transaction, server_id: int | None = None) -> list[tuple[int, int, int]]:
    return daily_cards.stale(tx.db, server_id)


def players_to_look_up(tx: Transaction, server_id: int, number: int) -> list[int]:
    """Return those who played in a DM, and so may no longer be in the server."""
    return list(daily_servers.unconfirmed(tx.db, server_id, number).values())


def load_if_stale(tx: Transaction, server_id: int, number: int) -> DailyCard | None:
    stored = daily_cards.load_if_stale(tx.db, server_id, number)
    if stored is None:
        return None
    server, results = servers.load(tx.db, server_id), day_results(tx, server_id, number)
    is_late_start = stored.message_id is None and _is_recent(tx, server, number)
    may_post = results.finishers and (_is_current(tx, server, number) or is_late_start)
    channels = recap_channels.of_server(tx, server, stored.channel_id)
    return DailyCard(
        results,
        stored,
        channels if may_post else RecapChannels(),
        streak_at_stake=0 if results.streak else server_streak(tx, server_id, number - 1),
        is_early=number > _today(tx, server),
        is_first=server.recap_channel_id is None and server.first_card in (None, number),
    )


def keep_channel(tx: Transaction, server_id: int, number: int, channel_id: int) -> None:
    """Call this before posting, so that a retry cannot put a second card in another channel."""
    daily_cards.keep_channel(tx.db, server_id, number, channel_id)


def mark_shown(tx: Transaction, server_id: int, number: int, shown: StoredCard) -> None:
    daily_cards.mark_shown(tx.db, server_id, number, shown)
    server = servers.load(tx.db, server_id)
    if shown.message_id and server.recap_channel_id is None and server.first_card is None:
        servers.save(tx.db, replace(server, first_card=number))


def _today(tx: Transaction, server: Server) -> int:
    return days.daily_at(tx.now, server.zone)


def _is_current(tx: Transaction, server: Server, number: int) -> bool:
    """Whether a card is worth moving, or posting again. Yesterday's is, until its recap."""
    today = _today(tx, server)
    awaits_recap = number == today - 1 and number > server.recapped
    return number >= today or awaits_recap


def _is_recent(tx: Transaction, server: Server, number: int) -> bool:
    """Whether a daily is worth a first card. Players in the west may finish after its recap."""
    still_today_somewhere = number >= days.daily_at(tx.now, days.WESTMOST_ZONE)
    return number >= _today(tx, server) - 1 or still_today_somewhere
