"""Tombstones: keyed hashes that remember one fact about a player, even after a deletion."""

import hmac

from bot.storage.database import Connection

RESULTS = "results"
"""A tombstone with this subject stops other people from recording the player's results."""
_DELETION = "deletion"


def blocks(setter_id: int) -> str:
    """The subject of a tombstone that refuses this person's challenges."""
    return f"refuses {setter_id}"


def _hash(db: Connection, player_id: int, subject: str | int) -> bytes:
    (key,) = db.execute("SELECT key FROM tombstone_key").fetchone()
    return hmac.digest(key, f"{player_id}:{subject}".encode(), "sha256")


def add_tombstone(
    db: Connection, player_id: int, subject: str | int, expires_at: float | None
) -> None:
    """`subject` is RESULTS, the result of `blocks`, or the id of a puzzle that the player knows."""
    db.execute(
        """INSERT INTO tombstones (hash, expires_at) VALUES (?, ?)
           ON CONFLICT (hash) DO UPDATE SET expires_at = excluded.expires_at""",
        (_hash(db, player_id, subject), expires_at),
    )


def has_tombstone(db: Connection, player_id: int, subject: str | int) -> bool:
    found = db.execute("SELECT 1 FROM tombstones WHERE hash = ?", (_hash(db, player_id, subject),))
    return found.fetchone() is not None


def remove_tombstone(db: Connection, player_id: int, subject: str | int) -> None:
    db.execute("DELETE FROM tombstones WHERE hash = ?", (_hash(db, player_id, subject),))


def save_deletion_time(db: Connection, player_id: int, moment: float) -> None:
    db.execute(
        """INSERT INTO tombstones (hash, deleted_at) VALUES (?, ?)
           ON CONFLICT (hash) DO UPDATE SET deleted_at = excluded.deleted_at""",
        (_hash(db, player_id, _DELETION), moment),
    )


def deletion_time(db: Connection, player_id: int) -> float | None:
    """Return when the player last had their data deleted, if that is known."""
    sql = "SELECT deleted_at FROM tombstones WHERE hash = ?"
    row = db.execute(sql, (_hash(db, player_id, _DELETION),)).fetchone()
    return row[0] if row else None


def prune(db: Connection, now: float) -> None:
    db.execute("DELETE FROM tombstones WHERE expires_at <= ?", (now,))
