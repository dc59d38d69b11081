"""The current daily streaks of a server's players."""

from bot.game import days
from bot.game.days import Streak
from bot.services import calendar
from bot.services.context import Transaction
from bot.storage.queries import streaks
from bot.storage.queries.streaks import StoredStreak

MAX_DAYS_SINCE_WIN = 3
"""A streak can outlive its last win by a day of play, a day of grace and a time zone."""


def update(tx: Transaction, player_id: int) -> Streak:
    """Store a player's streak, and return it. Call this whenever one of their dailies ends."""
    status = calendar.daily_status(tx, player_id)
    won = [number for number, score in status.scores.items() if score.points]
    last_won = max((number for number in won if number <= status.today), default=0)
    streaks.save(tx.db, player_id, last_won, status.streak.current)
    return status.streak


def in_server(tx: Transaction, server_id: int) -> dict[int, int]:
    """Return the length of each streak that is still going, by player."""
    since = days.daily_on(days.local_date(tx.now, "UTC")) - MAX_DAYS_SINCE_WIN
    stored = streaks.in_server(tx.db, server_id, since)
    return {each.player_id: length for each in stored if (length := _length_now(tx, each))}


def _length_now(tx: Transaction, stored: StoredStreak) -> int:
    today = days.daily_on(days.local_date(tx.now, calendar.zone_in_force(stored.zones, tx.now)))
    if stored.last_won >= today - 1:
        return stored.length
    # The streak has lapsed, unless yesterday's daily is still being played.
    return calendar.daily_status(tx, stored.player_id).streak.current
