"""Reminders of the daily: choosing the hour, and deciding who gets one."""

from dataclasses import dataclass
from datetime import timedelta

from bot.game import days
from bot.game.language import ENGLISH
from bot.model.players import Reminder, Stopped
from bot.services import calendar
from bot.services.context import Actor, Transaction
from bot.storage.queries import players, reminders, results

IDLE_AFTER = 7 * days.DAY
MAX_LATE = 3 * days.HOUR
"""A reminder that an outage has delayed for longer is skipped, as the player may be asleep."""
A_BATCH = 10


@dataclass(frozen=True)
class DueReminder:
    before: Reminder
    """The stored row, which stays due until the reminder has been sent."""
    day: int
    dm_channel_id: int | None
    daily: int
    language: str
    """The player's chosen language, or else that of the last daily that they began."""
    streak: int
    closes_at: float
    is_last: bool
    """Whether the reminders will stop after this one, unless the player plays."""


def choose_hour(tx: Transaction, player_id: int, hour: int | None) -> None:
    """An hour of None turns the reminders off."""
    if hour is None:
        reminders.stop(tx.db, player_id, Stopped.OFF)
        return
    earlier = reminders.load(tx.db, player_id)
    due_at = _next_time(tx, player_id, hour)
    reminders.save(
        tx.db, Reminder(player_id, hour, tx.now, due_at, earlier.last_daily if earlier else 0)
    )


def follow_zone(tx: Transaction, player_id: int) -> None:
    """Move the next reminder, after a change of time zone."""
    if reminder := reminders.load(tx.db, player_id):
        reminders.save(tx.db, reminder._replace(due_at=_next_time(tx, player_id, reminder.hour)))


def turn_off(tx: Transaction, actor: Actor) -> None:
    choose_hour(tx, actor.id, None)


def next_batch(
    tx: Transaction, after: Reminder | None
) -> tuple[list[DueReminder], Reminder | None]:
    """Return a few reminders to send, and the `after` of the next batch if there may be one.

    Those that are due but not needed move on to their next day.
    """
    due = reminders.due(tx.db, tx.now, after, A_BATCH)
    needed = [found for each in due if (found := _prepare_or_skip(tx, each))]
    return needed, due[-1] if len(due) == A_BATCH else None


def mark_sent(tx: Transaction, sent: DueReminder) -> None:
    """The player may have changed or deleted their reminder while it was being sent."""
    if current := reminders.load(tx.db, sent.before.player_id):
        due_at = _next_time(tx, current.player_id, current.hour)
        reminders.save(tx.db, current._replace(due_at=due_at, last_daily=sent.day))


def stop_for_closed_dms(tx: Transaction, player_id: int) -> None:
    reminders.stop(tx.db, player_id, Stopped.CLOSED_DMS)


def remember_dm(tx: Transaction, player_id: int, channel_id: int) -> None:
    players.save_dm_channel(tx.db, player_id, channel_id)


def _prepare_or_skip(tx: Transaction, reminder: Reminder) -> DueReminder | None:
    player_id = reminder.player_id
    idle_from = max(reminder.chosen_at, results.last_played_at(tx.db, player_id)) + IDLE_AFTER
    if tx.now >= idle_from:
        reminders.stop(tx.db, player_id, Stopped.IDLE)
        return None
    status = calendar.daily_status(tx, player_id)
    moved = reminder._replace(due_at=_next_time(tx, player_id, reminder.hour))
    on_time = tx.now - reminder.due_at < MAX_LATE
    # A daily that can be caught up on is still `today` on the next day, which has its own reminder.
    day = max(status.today, status.local_day)
    if not on_time or status.today in status.scores or day == reminder.last_daily:
        reminders.save(tx.db, moved)
        return None
    dm_channel_id = players.dm_channel_id(tx.db, player_id)
    _, last_used = max(status.begun, default=(0, ENGLISH.code))
    language = players.preferences(tx.db, player_id).language or last_used
    is_last = moved.due_at >= idle_from
    return DueReminder(
        reminder,
        day,
        dm_channel_id,
        status.today,
        language,
        status.streak.current,
        status.closes_at,
        is_last,
    )


def _next_time(tx: Transaction, player_id: int, hour: int) -> float:
    """Return when it is next this hour for the player, allowing for a pending change of zone."""
    chosen = players.preferences(tx.db, player_id)
    zone = calendar.zone_in_force(chosen, tx.now)
    moment = _next_in_zone(tx.now, zone, hour)
    if (later_zone := calendar.zone_in_force(chosen, moment)) != zone:
        return _next_in_zone(chosen.zone_from, later_zone, hour)
    return moment


def _next_in_zone(after: float, zone: str, hour: int) -> float:
    today = days.local_date(after, zone)
    moment = days.moment_of(today, zone, hour)
    return moment if moment > after else days.moment_of(today + timedelta(days=1), zone, hour)
