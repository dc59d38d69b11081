"""Each player's latest run of dailies won. It is a summary of `results`, kept for speed."""

from typing import NamedTuple

from bot.model.players import Preferences
from bot.storage.database import Connection


class StoredStreak(NamedTuple):
    player_id: int
    last_won: int
    length: int
    zones: Preferences
    """Only the fields about time zones are filled in."""


def save(db: Connection, player_id: int, last_won: int, length: int) -> None:
    db.execute(
        """INSERT INTO streaks VALUES (:player, :last_won, :length)
           ON CONFLICT (player_id) DO UPDATE SET last_won = :last_won, length = :length""",
        {"player": player_id, "last_won": last_won, "length": length},
    )


def in_server(db: Connection, server_id: int, won_since: int) -> list[StoredStreak]:
    """Return the runs of the players on this server's daily leaderboard."""
    rows = db.execute(
        """SELECT player_id, last_won, length, zone, former_zone, zone_from
           FROM totals JOIN streaks USING (player_id) JOIN players ON id = player_id
           WHERE server_id = ? AND board = 'daily' AND last_won >= ? AND length > 0""",
        (server_id, won_since),
    )
    return [
        StoredStreak(
            player_id, last_won, length, Preferences(zone=to, former_zone=old, zone_from=at)
        )
        for player_id, last_won, length, to, old, at in rows
    ]
