"""The channels in which a game's summary has been posted."""

from sqlite3 import Connection


def claim(db: Connection, game_id: int, channel_id: int) -> bool:
    """Record that a game was shared in a channel. Return False if it already had been."""
    cursor = db.execute("INSERT OR IGNORE INTO shares VALUES (?, ?)", (game_id, channel_id))
    return cursor.rowcount == 1


def release(db: Connection, game_id: int, channel_id: int) -> None:
    db.execute("DELETE FROM shares WHERE game_id = ? AND channel_id = ?", (game_id, channel_id))
