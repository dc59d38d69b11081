"""Guests: the players who have no Discord account."""

from bot.model.players import Person
from bot.storage.database import Connection

_SEEN_AT_PRECISION = 3600
"""A visit is written at most once in these seconds, so that most guesses only read the row."""


def save(db: Connection, guest: Person, now: float) -> None:
    db.execute(
        """INSERT INTO players (id, name, guest_seen_at) VALUES (?, ?, ?) ON CONFLICT (id)
           DO UPDATE SET name = excluded.name, guest_seen_at = excluded.guest_seen_at""",
        (guest.id, guest.name, now),
    )


def record_visit(db: Connection, guest_id: int, now: float) -> None:
    db.execute(
        "UPDATE players SET guest_seen_at = ? WHERE id = ? AND coalesce(guest_seen_at, 0) < ?",
        (now, guest_id, now - _SEEN_AT_PRECISION),
    )


def idle_since(db: Connection, moment: float, most: int) -> list[int]:
    sql = "SELECT id FROM players WHERE guest_seen_at < ? ORDER BY guest_seen_at LIMIT ?"
    return [guest_id for (guest_id,) in db.execute(sql, (moment - _SEEN_AT_PRECISION, most))]


def seen_at(db: Connection, player_id: int) -> float | None:
    row = db.execute("SELECT guest_seen_at FROM players WHERE id = ?", (player_id,)).fetchone()
    return row[0] if row else None
