"""A server's morning recap of yesterday's results."""

from dataclasses import dataclass, replace

from bot.game import days
from bot.services.context import Transaction
from bot.storage.queries import credits, servers
from bot.storage.queries.credits import LeaderboardKind
from bot.storage.queries.results import Score
from bot.storage.queries.servers import Server

HOUR_OF_RECAP = 9
MAX_DAYS_BACK = 2
"""A change of time zone can turn a server's date back by at most this many days."""


@dataclass(frozen=True)
class Recap:
    channel_id: int
    number: int
    daily: list[tuple[str, Score]]
    wordle: list[tuple[str, Score]]
    streak: int
    """The number of days in a row, up to yesterday, on which somebody here scored in the daily."""


def latest_due(server: Server, now: float) -> int:
    """The number of the newest daily whose recap hour has passed in this server."""
    today = days.local_date(now, server.zone)
    return days.daily_on(today) - (
        1 if now >= days.moment_of(today, server.zone, HOUR_OF_RECAP) else 2
    )


def due(tx: Transaction) -> list[int]:
    return [server.id for server in servers.with_recaps(tx.db) if _is_due(server, tx.now)]


def claim(tx: Transaction, server_id: int) -> Recap | None:
    """Claim the job of posting a recap that is due. Only the first caller gets it."""
    server = servers.load(tx.db, server_id)
    if server.recap_channel_id is None or not _is_due(server, tx.now):
        return None
    number = latest_due(server, tx.now)
    servers.save(tx.db, replace(server, recapped=number))
    at = days.moment_of(days.date_of(number))
    streak = 0
    for day in credits.winning_days(tx.db, server_id, at):
        if day != at - streak * days.DAY:
            break
        streak += 1
    return Recap(
        server.recap_channel_id,
        number,
        credits.on_day(tx.db, server_id, LeaderboardKind.DAILY, at),
        credits.on_day(tx.db, server_id, LeaderboardKind.WORDLE, at),
        streak,
    )


def release(tx: Transaction, server_id: int, number: int) -> None:
    """Make a recap due again, because it could not be sent."""
    server = servers.load(tx.db, server_id)
    if server.recapped == number:
        servers.save(tx.db, replace(server, recapped=number - 1))


def _is_due(server: Server, now: float) -> bool:
    # A recap that is a whole day late is dropped, because it would not be about yesterday.
    yesterday = days.daily_on(days.local_date(now, server.zone)) - 1
    if latest_due(server, now) != yesterday:
        return False
    recorded_by_wrong_clock = server.recapped > yesterday + MAX_DAYS_BACK
    return server.recapped < yesterday or recorded_by_wrong_clock
