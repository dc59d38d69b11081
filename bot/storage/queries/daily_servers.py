"""The servers in which each daily game counts. The table is called `venues`."""

from bot.game import days
from bot.storage.database import Connection

# The bound on `opened_at` lets the index skip the server's older dailies.
_GAMES_OF_A_DAILY = """venues v CROSS JOIN games g ON g.id = v.game_id
    CROSS JOIN puzzles p ON p.id = g.puzzle_id
    WHERE v.server_id = ? AND opened_at >= ? AND p.daily = ?"""


def add(db: Connection, game_id: int, server_id: int, channel_id: int | None, now: float) -> bool:
    """Note that a daily was opened in a server, unless it already has a channel there.

    Return whether it was noted.
    """
    written = db.execute(
        """INSERT INTO venues (game_id, server_id, channel_id, opened_at)
           VALUES (:game, :server, :channel, :now) ON CONFLICT (game_id, server_id)
           DO UPDATE SET channel_id = :channel, opened_at = :now, unconfirmed = FALSE
           WHERE venues.channel_id IS NULL""",
        {"game": game_id, "server": server_id, "channel": channel_id, "now": now},
    )
    return written.rowcount == 1


def add_unconfirmed(db: Connection, game_id: int, server_id: int, now: float) -> None:
    """Make a daily count in a server that its player may have left without the bot's knowing."""
    db.execute(
        """INSERT INTO venues (game_id, server_id, opened_at, unconfirmed) VALUES (?, ?, ?, TRUE)
           ON CONFLICT DO NOTHING""",
        (game_id, server_id, now),
    )


def unconfirmed(db: Connection, server_id: int, daily: int) -> dict[int, int]:
    """Return the player of each game of this daily that `add_unconfirmed` added, by game."""
    sql = f"SELECT g.id, g.player_id FROM {_GAMES_OF_A_DAILY} AND unconfirmed"
    return dict(db.execute(sql, (server_id, _day_before(daily), daily)).fetchall())


def _day_before(daily: int) -> float:
    return days.moment_of(days.date_of(daily - 1))


def confirm(db: Connection, game_id: int, server_id: int) -> None:
    sql = "UPDATE venues SET unconfirmed = FALSE WHERE game_id = ? AND server_id = ?"
    db.execute(sql, (game_id, server_id))


def remove(db: Connection, game_id: int, server_id: int) -> None:
    db.execute("DELETE FROM venues WHERE game_id = ? AND server_id = ?", (game_id, server_id))


def counted_since(db: Connection, player_id: int, since: float) -> list[int]:
    """Return the servers where a player's daily has counted, except those known to be left."""
    rows = db.execute(
        """SELECT s.id FROM members m JOIN servers s ON s.id = m.server_id
           WHERE m.player_id = ? AND NOT departed AND left_at IS NULL AND EXISTS (
               SELECT 1 FROM credits c WHERE c.server_id = s.id AND board = 'daily'
                   AND c.player_id = m.player_id AND at >= ?)""",
        (player_id, since),
    )
    return [server_id for (server_id,) in rows]


def departed(db: Connection, server_id: int) -> set[int]:
    sql = "SELECT player_id FROM members WHERE server_id = ? AND departed"
    return {player_id for (player_id,) in db.execute(sql, (server_id,))}


def set_departed(db: Connection, server_id: int, player_id: int, *, departed: bool) -> None:
    db.execute(
        """UPDATE members SET departed = :departed
           WHERE server_id = :server AND player_id = :player AND departed != :departed""",
        {"server": server_id, "player": player_id, "departed": departed},
    )


def left_by(db: Connection, player_id: int) -> list[int]:
    sql = "SELECT server_id FROM members WHERE player_id = ? AND departed ORDER BY 1"
    return [server_id for (server_id,) in db.execute(sql, (player_id,))]


def last_opened_at(db: Connection, server_id: int, until: float) -> float | None:
    """Return when a daily was last opened in one of the server's channels."""
    row = db.execute(
        """SELECT opened_at FROM venues
           WHERE server_id = ? AND opened_at <= ? AND channel_id IS NOT NULL
           ORDER BY opened_at DESC LIMIT 1""",
        (server_id, until),
    ).fetchone()
    return row[0] if row else None


def busiest_channels(db: Connection, server_id: int, start: float, end: float) -> list[int]:
    """Return the channels in which dailies were opened, with the one that had most first."""
    rows = db.execute(
        """SELECT channel_id FROM venues
           WHERE server_id = ? AND opened_at > ? AND opened_at <= ? AND channel_id IS NOT NULL
           GROUP BY channel_id ORDER BY count(*) DESC, min(opened_at), channel_id""",
        (server_id, start, end),
    )
    return [channel_id for (channel_id,) in rows]


def count_unfinished(db: Connection, server_id: int, daily: int) -> int:
    """Count the players who have this daily open, and whose result will count in this server."""
    sql = f"SELECT count(*) FROM {_GAMES_OF_A_DAILY} AND status = 'open'"
    return int(db.execute(sql, (server_id, _day_before(daily), daily)).fetchone()[0])


def any_has_card(db: Connection, game_id: int, code: str) -> bool:
    """Whether a game in this language may be on the daily card of one of its servers."""
    found = db.execute(
        """SELECT 1 FROM venues JOIN servers ON id = server_id
           WHERE game_id = ? AND NOT recap_stopped AND coalesce(language, 'en') = ?""",
        (game_id, code),
    )
    return found.fetchone() is not None


def of_game(db: Connection, game_id: int) -> list[int]:
    rows = db.execute("SELECT server_id FROM venues WHERE game_id = ?", (game_id,))
    return [server_id for (server_id,) in rows]


def channels_of_game(db: Connection, game_id: int) -> dict[int, int | None]:
    """Return the channel in which a daily was opened in each server where it counts."""
    sql = "SELECT server_id, channel_id FROM venues WHERE game_id = ? ORDER BY 1"
    return dict(db.execute(sql, (game_id,)).fetchall())
