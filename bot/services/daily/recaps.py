"""A server's recap of yesterday's results."""

from dataclasses import dataclass, replace

from bot.game import days
from bot.model.scores import Finisher, LeaderboardKind
from bot.model.servers import Server
from bot.services.context import Transaction
from bot.services.daily.day_results import DayResults, day_results, finishers_of
from bot.storage.queries import servers

MAX_DAYS_BACK = 2
"""A change of time zone can turn a server's date back by at most this many days."""


@dataclass(frozen=True)
class Recap:
    channel_id: int
    daily: DayResults
    wordle: tuple[Finisher, ...]


def latest_due(server: Server, now: float) -> int:
    """The number of the newest daily whose recap hour has passed in this server."""
    today = days.local_date(now, server.zone)
    hour_has_come = now >= days.moment_of(today, server.zone, server.recap_hour)
    return days.daily_on(today) - (1 if hour_has_come else 2)


def due(tx: Transaction) -> list[int]:
    return [server.id for server in servers.with_seasons(tx.db) if _is_due(server, tx.now)]


def load_if_due(tx: Transaction, server_id: int) -> Recap | None:
    server = servers.load(tx.db, server_id)
    if server.recap_channel_id is None or not _is_due(server, tx.now):
        return None
    number = latest_due(server, tx.now)
    wordle = finishers_of(tx, server_id, LeaderboardKind.WORDLE, number)
    return Recap(server.recap_channel_id, day_results(tx, server_id, number), wordle)


def mark_posted(tx: Transaction, server_id: int, number: int) -> None:
    servers.save(tx.db, replace(servers.load(tx.db, server_id), recapped=number))


def _is_due(server: Server, now: float) -> bool:
    # A recap that is a whole day late is dropped, because it would not be about yesterday.
    yesterday = days.daily_on(days.local_date(now, server.zone)) - 1
    if server.recap_channel_id is None or latest_due(server, now) != yesterday:
        return False
    recorded_by_wrong_clock = server.recapped > yesterday + MAX_DAYS_BACK
    return server.recapped < yesterday or recorded_by_wrong_clock
