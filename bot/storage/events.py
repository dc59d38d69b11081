"""Interactions that have had their effect, and the guesses that some of them left waiting."""

from sqlite3 import Connection


def claim(db: Connection, event_id: int, now: float) -> bool:
    """False if this event has been here before."""
    return db.execute("INSERT OR IGNORE INTO events VALUES (?, ?)", (event_id, now)).rowcount == 1


def prune(db: Connection, before: float) -> None:
    # Ids rise with time, so this reads only the rows that it deletes.
    db.execute(
        """DELETE FROM events WHERE id < coalesce(
               (SELECT id FROM events WHERE at >= ? ORDER BY id LIMIT 1), 9223372036854775807)""",
        (before,),
    )


def touch(db: Connection, now: float) -> None:
    """The smallest real write, under an id that no event has."""
    db.execute("INSERT OR REPLACE INTO events VALUES (9223372036854775806, ?)", (now,))


def hold(db: Connection, event_id: int, player_id: int, text: str) -> None:
    db.execute("INSERT INTO held VALUES (?, ?, ?)", (event_id, player_id, text))


def release(db: Connection, event_id: int, player_id: int) -> str | None:
    rows = db.execute(
        "DELETE FROM held WHERE event_id = ? AND player_id = ? RETURNING text",
        (event_id, player_id),
    ).fetchall()
    return rows[0][0] if rows else None
