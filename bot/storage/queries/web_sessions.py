"""The browsers that are signed in to the page, and the links that have signed one in."""

from bot.storage.database import Connection


def signing_key(db: Connection) -> bytes:
    return bytes(db.execute("SELECT key FROM tombstone_key").fetchone()[0])


def add(
    db: Connection,
    hashed: bytes,
    player_id: int,
    now: float,
    expires_at: float,
    instance: str | None = None,
) -> None:
    db.execute(
        """INSERT INTO web_sessions (hash, player_id, created_at, expires_at, instance)
           VALUES (?, ?, ?, ?, ?)""",
        (hashed, player_id, now, expires_at, instance),
    )


def lock_instance(db: Connection, instance: str) -> None:
    """Of two transactions that both call this, the second sees what the first has done."""
    db.execute("UPDATE web_sessions SET expires_at = expires_at WHERE instance = ?", (instance,))


def players_in(db: Connection, instance: str, now: float) -> set[int]:
    sql = "SELECT player_id FROM web_sessions WHERE instance = ? AND expires_at > ?"
    return {player_id for (player_id,) in db.execute(sql, (instance, now))}


def expiry(db: Connection, hashed: bytes, player_id: int) -> float | None:
    sql = "SELECT expires_at FROM web_sessions WHERE hash = ? AND player_id = ?"
    row = db.execute(sql, (hashed, player_id)).fetchone()
    return row[0] if row else None


def extend(db: Connection, hashed: bytes, expires_at: float) -> None:
    db.execute("UPDATE web_sessions SET expires_at = ? WHERE hash = ?", (expires_at, hashed))


def remove(db: Connection, hashed: bytes) -> None:
    db.execute("DELETE FROM web_sessions WHERE hash = ?", (hashed,))


def keep_newest(db: Connection, player_id: int, count: int) -> int:
    """Return how many of the player's sessions were deleted."""
    return db.execute(
        """DELETE FROM web_sessions WHERE player_id = :player AND hash NOT IN (
           SELECT hash FROM web_sessions WHERE player_id = :player
           ORDER BY expires_at DESC LIMIT :count)""",
        {"player": player_id, "count": count},
    ).rowcount


def of_player(db: Connection, player_id: int) -> list[tuple[float, float, str | None]]:
    """Return when each of the player's sessions began, when it ends, and its instance."""
    sql = "SELECT created_at, expires_at, instance FROM web_sessions WHERE player_id = ? ORDER BY 1"
    return [(began, ends, instance) for began, ends, instance in db.execute(sql, (player_id,))]


def claim_link(db: Connection, hashed: bytes, expires_at: float) -> bool:
    """Record a link as used. Return False if it already was."""
    sql = "INSERT INTO used_links (hash, expires_at) VALUES (?, ?) ON CONFLICT DO NOTHING"
    return db.execute(sql, (hashed, expires_at)).rowcount == 1


def prune(db: Connection, now: float) -> None:
    db.execute("DELETE FROM web_sessions WHERE expires_at <= ?", (now,))
    db.execute("DELETE FROM used_links WHERE expires_at <= ?", (now,))
