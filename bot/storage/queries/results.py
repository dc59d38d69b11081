"""Each player's own record: finished games, and the Wordle results that they reported."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.scores import Score, Uncounted
from bot.storage.database import Connection

_BADGE_WIN = f"""won_in > 0 AND points > 0
    AND coalesce(uncounted, '') NOT IN ('{Uncounted.RACED_ALONE}', '{Uncounted.GUESTS_ALLOWED}')"""
"""The condition for a win that counts towards a badge."""


class Bucket(NamedTuple):
    """The totals of a player's games that have the same variant and the same `won_in`."""

    variant: str
    won_in: int
    games: int
    points: int


class Pasted(NamedTuple):
    number: int
    won_in: int
    hard: bool


def add(
    db: Connection, player_id: int, game_id: int, variant: str, score: Score, daily: int | None
) -> None:
    db.execute(
        """INSERT INTO results (player_id, game_id, variant, won_in, points, daily, serial)
           VALUES (:player, :game, :variant, :won_in, :points, :daily,
               (SELECT coalesce(max(serial), 0) + 1 FROM results WHERE player_id = :player))""",
        {
            "player": player_id,
            "game": game_id,
            "variant": variant,
            "daily": daily,
            **score._asdict(),
        },
    )


def score(db: Connection, player_id: int, game_id: int) -> Score | None:
    row = db.execute(
        "SELECT won_in, points FROM results WHERE game_id = ? AND player_id = ?",
        (game_id, player_id),
    ).fetchone()
    return Score(*row) if row else None


def points_in(db: Connection, game_id: int) -> dict[int, int]:
    """Return the points that each player of a game scored."""
    sql = "SELECT player_id, points FROM results WHERE game_id = ? ORDER BY player_id"
    return dict(db.execute(sql, (game_id,)).fetchall())


def set_uncounted(db: Connection, player_id: int, game_id: int, reason: Uncounted | None) -> None:
    db.execute(
        "UPDATE results SET uncounted = ? WHERE game_id = ? AND player_id = ?",
        (reason, game_id, player_id),
    )


def uncounted_in(db: Connection, game_id: int) -> dict[int, Uncounted]:
    """Return the players of a game whose results a rule kept off the leaderboard, and why."""
    sql = "SELECT player_id, uncounted FROM results WHERE game_id = ? AND uncounted IS NOT NULL"
    return {player_id: Uncounted(reason) for player_id, reason in db.execute(sql, (game_id,))}


def raced_alone(db: Connection, puzzle_id: int) -> dict[int, Score]:
    """Return the scores that wait for a race to count, by game."""
    rows = db.execute(
        """SELECT g.id, won_in, points FROM games g JOIN results r ON r.game_id = g.id
           WHERE g.puzzle_id = ? AND uncounted = ? ORDER BY g.id""",
        (puzzle_id, Uncounted.RACED_ALONE),
    )
    return {game_id: Score(won_in, points) for game_id, won_in, points in rows}


def has_won_each(db: Connection, player_id: int, variants: Iterable[str]) -> bool:
    """Return whether the player has a win that scored in each of these variants."""
    sql = f"SELECT 1 FROM results WHERE player_id = ? AND variant = ? AND {_BADGE_WIN} LIMIT 1"
    return all(db.execute(sql, (player_id, each)).fetchone() for each in variants)


def count_wins(db: Connection, player_id: int) -> int:
    sql = f"SELECT count(*) FROM results WHERE player_id = ? AND {_BADGE_WIN}"
    return int(db.execute(sql, (player_id,)).fetchone()[0])


def last_played_at(db: Connection, player_id: int) -> float:
    """Return when the player last used a game, or last finished one that they typed in."""
    rows = db.execute(
        """SELECT used_at FROM current_games WHERE player_id = :player
           UNION ALL SELECT ended_at FROM results r JOIN games g ON g.id = game_id
           WHERE r.player_id = :player AND status != 'expired'
               AND serial = (SELECT max(serial) FROM results WHERE player_id = :player)""",
        {"player": player_id},
    )
    return max((float(at) for (at,) in rows), default=0)


def buckets(db: Connection, player_id: int) -> list[Bucket]:
    rows = db.execute(
        """SELECT variant, won_in, count(*), sum(points) FROM results
           WHERE player_id = ? GROUP BY variant, won_in ORDER BY variant, won_in""",
        (player_id,),
    )
    return [Bucket(*row) for row in rows]


def dailies(db: Connection, player_id: int) -> dict[int, Score]:
    """Return the player's best score of each day, in whichever language."""
    rows = db.execute(
        """SELECT daily, won_in, points FROM results INDEXED BY results_daily
           WHERE player_id = ? AND daily IS NOT NULL ORDER BY daily, points, won_in""",
        (player_id,),
    )
    return {number: Score(won_in, points) for number, won_in, points in rows}


def add_pasted(
    db: Connection, player_id: int, result: Pasted, posted_at: float
) -> tuple[Pasted, bool]:
    """Store a result unless the player already has one for that puzzle.

    Return the stored result, and whether it is the new one.
    """
    cursor = db.execute(
        """INSERT INTO pasted (player_id, number, won_in, hard, posted_at) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (player_id, number) DO NOTHING""",
        (player_id, *result, posted_at),
    )
    won_in, hard = db.execute(
        "SELECT won_in, hard FROM pasted WHERE player_id = ? AND number = ?",
        (player_id, result.number),
    ).fetchone()
    return Pasted(result.number, won_in, bool(hard)), cursor.rowcount == 1


def claim_message(db: Connection, player_id: int, message_id: int, number: int) -> int:
    """Return the puzzle that a message recorded first, which is `number` for a new message."""
    db.execute(
        """INSERT INTO pasted_messages (player_id, message_id, number) VALUES (?, ?, ?)
           ON CONFLICT (player_id, message_id) DO NOTHING""",
        (player_id, message_id, number),
    )
    sql = "SELECT number FROM pasted_messages WHERE player_id = ? AND message_id = ?"
    return int(db.execute(sql, (player_id, message_id)).fetchone()[0])


def pasted_messages(db: Connection, player_id: int) -> dict[str, int]:
    """Return the puzzle that each of a player's messages recorded, by the message's id."""
    sql = "SELECT message_id, number FROM pasted_messages WHERE player_id = ? ORDER BY message_id"
    return {str(message_id): number for message_id, number in db.execute(sql, (player_id,))}


def first_posted_at(db: Connection, player_id: int, number: int) -> float:
    (moment,) = db.execute(
        "SELECT posted_at FROM pasted WHERE player_id = ? AND number = ?", (player_id, number)
    ).fetchone()
    return float(moment)


def posting_times(db: Connection, player_id: int) -> dict[int, float]:
    """Return when each of a player's Wordle results was first posted, by the puzzle's number."""
    sql = "SELECT number, posted_at FROM pasted WHERE player_id = ?"
    return dict(db.execute(sql, (player_id,)).fetchall())


def is_credited(db: Connection, server_id: int, player_id: int, day_at: float) -> bool:
    """Return whether the player's Wordle result for a day is on the server's leaderboard."""
    found = db.execute(
        """SELECT 1 FROM credits
           WHERE server_id = ? AND board = 'wordle' AND player_id = ? AND at = ?""",
        (server_id, player_id, day_at),
    )
    return found.fetchone() is not None


def pasted(db: Connection, player_id: int) -> list[Pasted]:
    rows = db.execute(
        "SELECT number, won_in, hard FROM pasted WHERE player_id = ? ORDER BY number", (player_id,)
    )
    return [Pasted(number, won_in, bool(hard)) for number, won_in, hard in rows]
