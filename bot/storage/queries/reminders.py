"""The hour at which each player wants to be reminded of the daily."""

from typing import Any

from bot.model.players import Reminder, Stopped
from bot.storage.database import Connection


def _reminder(row: Any) -> Reminder:
    return Reminder(*row)._replace(stopped=row[-1] and Stopped(row[-1]))


def load(db: Connection, player_id: int) -> Reminder | None:
    row = db.execute("SELECT * FROM reminders WHERE player_id = ?", (player_id,)).fetchone()
    return _reminder(row) if row else None


def due(db: Connection, now: float, after: Reminder | None, most: int) -> list[Reminder]:
    """Return a page of those whose time has come."""
    start = (after.due_at, after.player_id) if after else (-1.0, 0)
    rows = db.execute(
        """SELECT * FROM reminders
           WHERE stopped IS NULL AND (due_at, player_id) > (?, ?) AND due_at <= ?
           ORDER BY due_at, player_id LIMIT ?""",
        (*start, now, most),
    )
    return [_reminder(row) for row in rows]


def save(db: Connection, reminder: Reminder) -> None:
    db.execute(
        """INSERT INTO reminders
           VALUES (:player_id, :hour, :chosen_at, :due_at, :last_daily, :stopped)
           ON CONFLICT (player_id) DO UPDATE SET hour = :hour, chosen_at = :chosen_at,
               due_at = :due_at, last_daily = :last_daily, stopped = :stopped""",
        reminder._asdict(),
    )


def stop(db: Connection, player_id: int, reason: Stopped) -> None:
    db.execute("UPDATE reminders SET stopped = ? WHERE player_id = ?", (reason, player_id))
