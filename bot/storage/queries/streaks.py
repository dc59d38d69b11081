"""Each player's latest run of dailies won in a language. It sums up `results`, for speed."""

from typing import NamedTuple

from bot.model.scores import Score
from bot.storage.database import Connection


class StoredStreak(NamedTuple):
    player_id: int
    last_won: int
    length: int


def save(db: Connection, code: str, streak: StoredStreak) -> None:
    db.execute(
        """INSERT INTO streaks VALUES (:player_id, :code, :last_won, :length)
           ON CONFLICT (player_id, language)
           DO UPDATE SET last_won = :last_won, length = :length""",
        {"code": code, **streak._asdict()},
    )


def in_server(db: Connection, server_id: int, code: str, won_since: int) -> list[StoredStreak]:
    """Return the runs of the players on this server's daily leaderboard."""
    rows = db.execute(
        """SELECT player_id, last_won, length FROM totals JOIN streaks USING (player_id)
           WHERE server_id = ? AND board = 'daily' AND language = ? AND last_won >= ?
               AND length > 0""",
        (server_id, code, won_since),
    )
    return [StoredStreak(*row) for row in rows]


def scores_in(db: Connection, player_id: int, code: str) -> dict[int, Score]:
    """Return the player's score in each of this language's dailies, by number."""
    rows = db.execute(
        """SELECT r.daily, won_in, points FROM results r INDEXED BY results_daily
               JOIN games g ON g.id = r.game_id JOIN puzzles p ON p.id = g.puzzle_id
           WHERE r.player_id = ? AND r.daily IS NOT NULL AND language = ?""",
        (player_id, code),
    )
    return {number: Score(won_in, points) for number, won_in, points in rows}
