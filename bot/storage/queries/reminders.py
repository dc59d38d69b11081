"""The hour at which each player wants to be reminded of the daily."""

from typing import Any

from bot.model.players import Reminder, Stopped
from bot.storage.database import Connection


def _reminder(row: Any) -> Reminder:
    return Reminder(*row)._replace(stopped=row[-1] and Stopped(row[-1]))


def load(db: Connection, player_id: int) -> Reminder | None:
    row = db.execute("SELECT * FROM reminders WHERE player_id = ?", (player_id,)).fetchone()
    return _reminder(row) if row else None


def due(
    db: Connection, now: float, latest_possible: float, after: Reminder | None, most: int
) -> list[Reminder]:
    """Return a page of those whose time has come, and of those that a wrong clock dated ahead."""
    waiting = """SELECT * FROM reminders
                 WHERE stopped IS NULL AND (due_at, player_id) > (:after_at, :after_id)"""
    rows = db.execute(
        f"""{waiting} AND due_at <= :now UNION ALL {waiting} AND due_at > :latest
            ORDER BY due_at, player_id LIMIT :most""",
        {
            "after_at": after.due_at if after else -1.0,
            "after_id": after.player_id if after else 0,
            "now": now,
            "latest": latest_possible,
            "most": most,
        },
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
