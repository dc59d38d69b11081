"""The ids of the Discord events already handled, so that a repeated event takes effect once."""

from bot.storage.database import Connection


def claim(db: Connection, event_id: int, now: float) -> bool:
    """Record an event. Return False if it was already recorded."""
    sql = "INSERT INTO events VALUES (?, ?) ON CONFLICT DO NOTHING"
    return db.execute(sql, (event_id, now)).rowcount == 1


def prune(db: Connection, earliest: float, latest: float) -> None:
    """Delete the events that came before the first one recorded between these two times.

    An event dated after `latest` was recorded by a wrong clock, and must not keep the others.
    """
    # Discord's ids increase with time, so this reads only the rows that it deletes.
    db.execute(
        """DELETE FROM events WHERE id < coalesce(
               (SELECT id FROM events WHERE at BETWEEN ? AND ? ORDER BY id LIMIT 1),
               9223372036854775807)""",
        (earliest, latest),
    )


def write_heartbeat(db: Connection, now: float) -> None:
    """Make the smallest possible real write, using an id that no Discord event has."""
    sql = "INSERT INTO events VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET at = ?2"
    db.execute(sql, (2**63 - 2, now))
