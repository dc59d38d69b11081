"""Guesses that wait for their player to say which game they are for."""

from bot.storage.database import Connection


def hold(db: Connection, event_id: int, player_id: int, text: str) -> None:
    db.execute("INSERT INTO held VALUES (?, ?, ?)", (event_id, player_id, text))


def release(db: Connection, event_id: int, player_id: int) -> str | None:
    rows = db.execute(
        "DELETE FROM held WHERE event_id = ? AND player_id = ? RETURNING text",
        (event_id, player_id),
    ).fetchall()
    return rows[0][0] if rows else None


def is_waiting(db: Connection, request_id: int) -> bool:
    found = db.execute("SELECT 1 FROM held WHERE event_id = ?", (request_id,))
    return found.fetchone() is not None


def of_player(db: Connection, player_id: int) -> list[tuple[str, float]]:
    """Return each waiting word and when it was sent, oldest first."""
    return db.execute(
        """SELECT held.text, events.at FROM held JOIN events ON events.id = held.event_id
           WHERE held.player_id = ? ORDER BY events.at, events.id""",
        (player_id,),
    ).fetchall()
