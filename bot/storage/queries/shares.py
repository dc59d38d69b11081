"""The channels in which a game's summary has been posted."""

from bot.storage.database import Connection


def claim(db: Connection, game_id: int, channel_id: int) -> bool:
    """Record that a game was shared in a channel. Return False if it already had been."""
    sql = "INSERT INTO shares VALUES (?, ?) ON CONFLICT DO NOTHING"
    return db.execute(sql, (game_id, channel_id)).rowcount == 1


def exists(db: Connection, game_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM shares WHERE game_id = ? AND channel_id = ?"
    return db.execute(sql, (game_id, channel_id)).fetchone() is not None


def release(db: Connection, game_id: int, channel_id: int) -> None:
    db.execute("DELETE FROM shares WHERE game_id = ? AND channel_id = ?", (game_id, channel_id))
