"""The Discord message that shows each game's board. The table is called `boards`."""

from bot.model.messages import BoardMessage, OldBoard
from bot.storage.database import Connection

_IN_PLAY = """FROM boards b JOIN games g ON g.id = b.game_id JOIN channels c ON c.id = b.channel_id
    WHERE (status = 'open' OR stage < (SELECT count(*) FROM guesses WHERE game_id = g.id))"""
"""These are the boards of open games, and those that lack their game's last guess."""


def latest(db: Connection, game_id: int) -> BoardMessage | None:
    row = db.execute(
        "SELECT stage, message_id, channel_id FROM boards WHERE game_id = ?", (game_id,)
    ).fetchone()
    return BoardMessage(*row) if row else None


def dms_in_play(db: Connection, after_message_id: int, most: int) -> dict[int, int]:
    """Return the DMs with the newest such boards, each with its player's id."""
    rows = db.execute(
        f"""SELECT c.id, c.player_id {_IN_PLAY} AND c.player_id IS NOT NULL AND message_id > ?
            ORDER BY message_id DESC LIMIT ?""",
        (after_message_id, most),
    )
    return dict(rows.fetchall())


def in_play(db: Connection, channel_id: int) -> list[tuple[int, int]]:
    """Return the game's id and the stage of each such board in a channel, newest first."""
    sql = f"SELECT g.id, stage {_IN_PLAY} AND c.id = ? ORDER BY message_id DESC"
    return [(game_id, stage) for game_id, stage in db.execute(sql, (channel_id,))]


def save_latest(db: Connection, game_id: int, message: BoardMessage) -> None:
    """Save a game's message, unless that game or channel has just been deleted."""
    db.execute(
        """INSERT INTO boards (game_id, stage, message_id, channel_id)
           SELECT :game_id, :stage, :message_id, :channel_id
           WHERE EXISTS (SELECT 1 FROM games WHERE id = :game_id)
               AND EXISTS (SELECT 1 FROM channels WHERE id = :channel_id)
           ON CONFLICT (game_id) DO UPDATE
               SET stage = :stage, message_id = :message_id, channel_id = :channel_id""",
        message._asdict() | {"game_id": game_id},
    )


def save_old(db: Connection, old: OldBoard, now: float) -> None:
    """Save a message that is to be deleted, unless its channel has just been deleted."""
    db.execute(
        """INSERT INTO old_boards (message_id, channel_id, wait, retry_at)
           SELECT :message_id, id, :wait, :retry_at FROM channels WHERE id = :channel_id
           ON CONFLICT (message_id) DO UPDATE SET wait = :wait, retry_at = :retry_at""",
        old._asdict() | {"retry_at": now + old.wait},
    )


def is_old(db: Connection, message_id: int) -> bool:
    sql = "SELECT 1 FROM old_boards WHERE message_id = ?"
    return db.execute(sql, (message_id,)).fetchone() is not None


def old_due(db: Connection, now: float, most: int) -> list[OldBoard]:
    rows = db.execute(
        """SELECT message_id, channel_id, wait FROM old_boards
           WHERE retry_at <= ? ORDER BY retry_at LIMIT ?""",
        (now, most),
    )
    return [OldBoard(*row) for row in rows]


def forget_old(db: Connection, message_id: int) -> None:
    db.execute("DELETE FROM old_boards WHERE message_id = ?", (message_id,))
