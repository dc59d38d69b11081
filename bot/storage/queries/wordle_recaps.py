"""The puzzle that each of the official Wordle app's recaps was taken to be about."""

from typing import NamedTuple

from bot.storage.database import Connection


class SeenRecap(NamedTuple):
    message_id: int
    streak: int | None
    number: int


def nearest(db: Connection, channel_id: int, message_id: int) -> SeenRecap | None:
    """Return this recap if it is known, or else the channel's closest in time."""
    row = db.execute(
        """SELECT message_id, streak, number FROM wordle_recaps WHERE channel_id = ?
           ORDER BY abs(message_id - ?) LIMIT 1""",
        (channel_id, message_id),
    ).fetchone()
    return SeenRecap(*row) if row else None


def add(db: Connection, server_id: int, channel_id: int, recap: SeenRecap) -> None:
    db.execute("INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO NOTHING", (server_id,))
    db.execute(
        """INSERT INTO wordle_recaps (server_id, channel_id, message_id, streak, number)
           VALUES (?, ?, ?, ?, ?) ON CONFLICT (channel_id, message_id) DO NOTHING""",
        (server_id, channel_id, *recap),
    )
