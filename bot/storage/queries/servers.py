"""Servers: their settings, and when they removed the bot."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from sqlite3 import Connection


@dataclass(frozen=True)
class Server:
    id: int
    zone: str = "UTC"
    length: int | None = None
    limit: int | None = None
    in_a_row: int = 0
    """How many consecutive guesses one player may make in a shared game. 0 means no limit."""
    recap_channel_id: int | None = None
    recapped: int = 0
    """The number of the latest daily that no longer needs a recap."""


_SELECT = "SELECT id, zone, length, guess_limit, in_a_row, recap_channel_id, recapped FROM servers"


def load(db: Connection, server_id: int) -> Server:
    return Server(*db.execute(f"{_SELECT} WHERE id = ?", (server_id,)).fetchone() or (server_id,))


def in_a_row(db: Connection, server_id: int) -> int:
    return int(db.execute("SELECT in_a_row FROM servers WHERE id = ?", (server_id,)).fetchone()[0])


def save(db: Connection, server: Server) -> None:
    db.execute(
        """UPDATE servers SET zone = :zone, length = :length, guess_limit = :limit,
               in_a_row = :in_a_row, recap_channel_id = :recap_channel_id, recapped = :recapped
           WHERE id = :id""",
        asdict(server),
    )


def with_recaps(db: Connection) -> list[Server]:
    rows = db.execute(f"{_SELECT} WHERE recap_channel_id IS NOT NULL AND left_at IS NULL")
    return [Server(*row) for row in rows]


def result_channels(db: Connection, server_id: int) -> tuple[int, ...]:
    rows = db.execute("SELECT id FROM channels WHERE server_id = ? AND reads_results", (server_id,))
    return tuple(channel_id for (channel_id,) in rows)


def set_result_channel(db: Connection, server_id: int, channel_id: int, reads: bool) -> None:
    db.execute(
        """INSERT INTO channels (id, server_id, reads_results) VALUES (?1, ?2, ?3)
           ON CONFLICT DO UPDATE SET server_id = ?2, reads_results = ?3""",
        (channel_id, server_id, reads),
    )


def forget_channel(db: Connection, server_id: int, channel_id: int) -> None:
    db.execute("UPDATE channels SET reads_results = 0 WHERE id = ?", (channel_id,))
    db.execute(
        "UPDATE servers SET recap_channel_id = NULL WHERE id = ? AND recap_channel_id = ?",
        (server_id, channel_id),
    )


def mark_left(db: Connection, server_id: int, at: float | None) -> None:
    db.execute("UPDATE servers SET left_at = ? WHERE id = ?", (at, server_id))


def mark_all_left_but(db: Connection, present: Collection[int], now: float) -> None:
    db.execute(
        """UPDATE servers SET left_at =
               iif(id IN (SELECT value FROM json_each(?)), NULL, coalesce(left_at, ?))""",
        (json.dumps(list(present)), now),
    )


def left_before(db: Connection, moment: float) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM servers WHERE left_at <= ?", (moment,))]


def delete(db: Connection, server_id: int) -> None:
    """Delete a server's data.

    Its finished games are kept, without a channel, because they are also part of each player's own
    record.
    """
    db.execute(
        """DELETE FROM games WHERE status = 'open' AND mode = 'shared'
           AND channel_id IN (SELECT id FROM channels WHERE server_id = ?)""",
        (server_id,),
    )
    db.execute(
        """UPDATE challenges SET card_id = NULL, clue = NULL, reachable = 0
           WHERE channel_id IN (SELECT id FROM channels WHERE server_id = ?)""",
        (server_id,),
    )
    db.execute("DELETE FROM servers WHERE id = ?", (server_id,))
