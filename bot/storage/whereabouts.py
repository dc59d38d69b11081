"""Where a game is being played, shown and shared."""

from sqlite3 import Connection
from typing import NamedTuple


class Posted(NamedTuple):
    """A board's message. Of two, the greater is the one to keep."""

    stage: int
    message_id: int
    channel_id: int


def focus(db: Connection, channel_id: int, player_id: int, game_id: int) -> None:
    db.execute(
        """INSERT INTO focus VALUES (?1, ?2, ?3)
           ON CONFLICT DO UPDATE SET game_id = ?3 WHERE game_id != ?3""",
        (channel_id, player_id, game_id),
    )


def keep_latest(db: Connection, game_id: int, posted: Posted) -> Posted | None:
    """Note a board's new message. Returns the outdated one, which may be this one."""
    row = db.execute(
        "SELECT stage, message_id, channel_id FROM boards WHERE game_id = ?", (game_id,)
    ).fetchone()
    if row is None:
        db.execute("INSERT INTO boards VALUES (?, ?, ?, ?)", (game_id, *posted))
        return None
    outdated, latest = sorted([Posted(*row), posted])
    # Naming the channel costs an index and a foreign key, even when it is the same.
    if latest.channel_id == outdated.channel_id:
        db.execute(
            "UPDATE boards SET stage = ?, message_id = ? WHERE game_id = ?", (*latest[:2], game_id)
        )
    else:
        db.execute("REPLACE INTO boards VALUES (?, ?, ?, ?)", (game_id, *latest))
    return None if outdated.message_id == latest.message_id else outdated


def claim_share(db: Connection, game_id: int, channel_id: int) -> bool:
    """False if the game has been shared in this channel before."""
    cursor = db.execute("INSERT OR IGNORE INTO shares VALUES (?, ?)", (game_id, channel_id))
    return cursor.rowcount == 1


def release_share(db: Connection, game_id: int, channel_id: int) -> None:
    db.execute("DELETE FROM shares WHERE game_id = ? AND channel_id = ?", (game_id, channel_id))


def add_venue(db: Connection, game_id: int, server_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO venues VALUES (?, ?)", (game_id, server_id))


def venues(db: Connection, game_id: int) -> list[int]:
    rows = db.execute("SELECT server_id FROM venues WHERE game_id = ?", (game_id,))
    return [server_id for (server_id,) in rows]
