"""The players whom a server has banned. They are keyed hashes, so they outlast a deletion."""

import hmac
from collections.abc import Iterable

from bot.storage.database import Connection


def add(db: Connection, server_id: int, player_id: int) -> bool:
    """Returns False if the player was already banned."""
    sql = "INSERT INTO bans VALUES (?, ?) ON CONFLICT (server_id, hash) DO NOTHING"
    return db.execute(sql, (server_id, _hash(_key(db), server_id, player_id))).rowcount == 1


def remove(db: Connection, server_id: int, player_id: int) -> bool:
    """Returns False if the player was not banned."""
    sql = "DELETE FROM bans WHERE server_id = ? AND hash = ?"
    return db.execute(sql, (server_id, _hash(_key(db), server_id, player_id))).rowcount == 1


def banned_among(db: Connection, server_id: int, player_ids: Iterable[int]) -> set[int]:
    """In a server that has banned nobody, this is one lookup and no hashing."""
    rows = db.execute("SELECT hash FROM bans WHERE server_id = ?", (server_id,))
    if not (hashes := {bytes(stored) for (stored,) in rows}):
        return set()
    key = _key(db)
    return {each for each in player_ids if _hash(key, server_id, each) in hashes}


def count(db: Connection, server_id: int) -> int:
    sql = "SELECT count(*) FROM bans WHERE server_id = ?"
    return int(db.execute(sql, (server_id,)).fetchone()[0])


def _key(db: Connection) -> bytes:
    return bytes(db.execute("SELECT key FROM tombstone_key").fetchone()[0])


def _hash(key: bytes, server_id: int, player_id: int) -> bytes:
    return hmac.digest(key, f"{player_id}:banned from {server_id}".encode(), "sha256")
