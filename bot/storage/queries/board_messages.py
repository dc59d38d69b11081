"""The Discord message that shows each game's board. The table is called `boards`."""

from sqlite3 import Connection
from typing import NamedTuple


class BoardMessage(NamedTuple):
    """A message that shows a board. When two are compared, the greater is the more up to date."""

    stage: int
    message_id: int
    channel_id: int


def keep_latest(db: Connection, game_id: int, posted: BoardMessage) -> BoardMessage | None:
    """Record a newly posted board, and return the message that is now outdated, if any.

    That can be the new message itself, if a later board was recorded first.
    """
    row = db.execute(
        "SELECT stage, message_id, channel_id FROM boards WHERE game_id = ?", (game_id,)
    ).fetchone()
    if row is None:
        db.execute("INSERT INTO boards VALUES (?, ?, ?, ?)", (game_id, *posted))
        return None
    outdated, latest = sorted([BoardMessage(*row), posted])
    # Leave out an unchanged channel: setting it would still update an index and check a foreign
    # key.
    if latest.channel_id == outdated.channel_id:
        db.execute(
            "UPDATE boards SET stage = ?, message_id = ? WHERE game_id = ?", (*latest[:2], game_id)
        )
    else:
        db.execute("REPLACE INTO boards VALUES (?, ?, ?, ?)", (game_id, *latest))
    return None if outdated.message_id == latest.message_id else outdated
