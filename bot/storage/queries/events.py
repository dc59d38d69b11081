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
