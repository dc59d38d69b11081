"""The channels in which typing a word is a guess, and rounds start by themselves."""

from sqlite3 import Connection

from bot.game.rules import Rules
from bot.storage.queries.puzzles import decode, encode


def rules_of(db: Connection, channel_id: int) -> Rules | None:
    """Return the rules for the channel's next round, or None if it is not a game channel."""
    sql = "SELECT rules FROM game_channels WHERE channel_id = ?"
    row = db.execute(sql, (channel_id,)).fetchone()
    return decode(row[0]) if row else None


def of_server(db: Connection, server_id: int) -> dict[int, Rules]:
    rows = db.execute(
        """SELECT channel_id, rules FROM game_channels JOIN channels ON id = channel_id
           WHERE server_id = ? ORDER BY channel_id""",
        (server_id,),
    )
    return {channel_id: decode(rules) for channel_id, rules in rows}


def save(db: Connection, server_id: int, channel_id: int, rules: Rules) -> None:
    db.execute(
        """INSERT INTO channels (id, server_id) VALUES (?1, ?2)
           ON CONFLICT (id) DO UPDATE SET server_id = ?2""",
        (channel_id, server_id),
    )
    db.execute(
        """INSERT INTO game_channels VALUES (?1, ?2)
           ON CONFLICT (channel_id) DO UPDATE SET rules = ?2""",
        (channel_id, encode(rules)),
    )


def delete(db: Connection, channel_id: int) -> None:
    db.execute("DELETE FROM game_channels WHERE channel_id = ?", (channel_id,))


def behind(db: Connection) -> list[int]:
    """Return the game channels that lack an open round whose board shows all its guesses."""
    rows = db.execute(
        """SELECT channel_id FROM game_channels c WHERE NOT EXISTS (
               SELECT 1 FROM games g JOIN boards b ON b.game_id = g.id
               WHERE g.channel_id = c.channel_id AND status = 'open' AND mode IN ('shared', 'solo')
                   AND stage = (SELECT count(*) FROM guesses WHERE game_id = g.id))"""
    )
    return [channel_id for (channel_id,) in rows]
