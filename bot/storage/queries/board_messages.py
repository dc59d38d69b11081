"""Where a game is being played, shown and shared."""

from sqlite3 import Connection
from typing import NamedTuple


class BoardMessage(NamedTuple):
    """A board's message. Of two, the greater is the one to keep."""

    stage: int
    message_id: int
    channel_id: int


def keep_latest(db: Connection, game_id: int, posted: BoardMessage) -> BoardMessage | None:
    """Note a board's new message. Returns the outdated one, which may be this one."""
    row = db.execute(
        "SELECT stage, message_id, channel_id FROM boards WHERE game_id = ?", (game_id,)
    ).fetchone()
    if row is None:
        db.execute("INSERT INTO boards VALUES (?, ?, ?, ?)", (game_id, *posted))
        return None
    outdated, latest = sorted([BoardMessage(*row), posted])
    # Naming the channel costs an index and a foreign key, even when it is the same.
    if latest.channel_id == outdated.channel_id:
        db.execute(
            "UPDATE boards SET stage = ?, message_id = ? WHERE game_id = ?", (*latest[:2], game_id)
        )
    else:
        db.execute("REPLACE INTO boards VALUES (?, ?, ?, ?)", (game_id, *latest))
    return None if outdated.message_id == latest.message_id else outdated
