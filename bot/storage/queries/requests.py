"""The ids of the requests already handled, so that a repeated request takes effect once.

The table is called `events`.
"""

from bot.storage.database import Connection

_HEARTBEAT_ID = 2**63 - 2


def claim(db: Connection, request_id: int, now: float) -> bool:
    """Record a request. Return False if it was already recorded."""
    sql = "INSERT INTO events (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING"
    return db.execute(sql, (request_id, now)).rowcount == 1


def prune(db: Connection, earliest: float) -> None:
    """Delete the requests from before `earliest`."""
    db.execute("DELETE FROM events WHERE at < ?", (earliest,))


def write_heartbeat(db: Connection, now: float) -> None:
    """Make the smallest possible real write, using an id that no request has."""
    db.execute(
        "INSERT INTO events (id, at) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET at = excluded.at",
        (_HEARTBEAT_ID, now),
    )


def is_claimed(db: Connection, request_id: int) -> bool:
    return db.execute("SELECT 1 FROM events WHERE id = ?", (request_id,)).fetchone() is not None
