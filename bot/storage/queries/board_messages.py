"""The Discord message that shows each game's board. The table is called `boards`."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Connection


class BoardMessage(NamedTuple):
    """A message that shows a board. When two are compared, the greater is the more up to date."""

    stage: int
    message_id: int
    channel_id: int


class OldBoard(NamedTuple):
    """A replaced board that may still be in Discord. The table is called `old_boards`."""

    message_id: int
    channel_id: int
    wait: float
    """Seconds from one try at deleting it to the next."""


def latest(db: Connection, game_id: int) -> BoardMessage | None:
    row = db.execute(
        "SELECT stage, message_id, channel_id FROM boards WHERE game_id = ?", (game_id,)
    ).fetchone()
    return BoardMessage(*row) if row else None


def keep_latest(db: Connection, game_id: int, posted: BoardMessage) -> BoardMessage | None:
    """Record a newly posted board, and return the message that is now outdated, if any.

    That can be the new message itself, if a later board was recorded first.
    """
    recorded = latest(db, game_id)
    if recorded is None:
        db.execute("INSERT INTO boards VALUES (?, ?, ?, ?)", (game_id, *posted))
        return None
    outdated, newer = sorted([recorded, posted])
    # Leave out an unchanged channel: setting it would still update an index and check a foreign
    # key.
    if newer.channel_id == outdated.channel_id:
        db.execute(
            "UPDATE boards SET stage = ?, message_id = ? WHERE game_id = ?", (*newer[:2], game_id)
        )
    else:
        db.execute(
            "UPDATE boards SET stage = ?, message_id = ?, channel_id = ? WHERE game_id = ?",
            (*newer, game_id),
        )
    return None if outdated.message_id == newer.message_id else outdated


def save_old(db: Connection, old: OldBoard, now: float) -> None:
    db.execute(
        """INSERT INTO old_boards VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (message_id) DO UPDATE SET wait = ?3, retry_at = ?4""",
        (*old, now + old.wait),
    )


def old_due(db: Connection, now: float, most: int) -> list[OldBoard]:
    rows = db.execute(
        """SELECT message_id, channel_id, wait FROM old_boards
           WHERE retry_at <= ? ORDER BY retry_at LIMIT ?""",
        (now, most),
    )
    return [OldBoard(*row) for row in rows]


def forget_old(db: Connection, message_ids: Sequence[int]) -> None:
    if message_ids:
        db.execute(
            """DELETE FROM old_boards
               WHERE message_id IN (SELECT CAST(value AS BIGINT) FROM json_each(?))""",
            (json.dumps(message_ids),),
        )
