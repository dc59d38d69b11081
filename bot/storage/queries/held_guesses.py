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
