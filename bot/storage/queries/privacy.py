"""Find and erase everything that is stored about one player."""

from sqlite3 import Connection
from typing import Any


def puzzles_known(db: Connection, player_id: int, since: float) -> list[int]:
    """Return the ids of the puzzles whose secrets this player may know.

    These are the puzzles that they started privately at or after `since`, and the open challenges
    that they set.
    """
    rows = db.execute(
        """SELECT puzzle_id FROM games
           WHERE player_id = ?1 AND started_at >= ?2 AND mode NOT IN ('shared', 'solo')
           UNION SELECT puzzle_id FROM challenges
           WHERE setter_id = ?1 AND status = 'open' AND NOT race""",
        (player_id, since),
    )
    return [puzzle_id for (puzzle_id,) in rows]


def erase(db: Connection, player_id: int) -> None:
    """Delete a player's data.

    Their guesses in shared games are kept, without an author. Other players' games on the words
    that they set are kept too.
    """
    for statement in (
        "DELETE FROM challenges WHERE status = 'prompt' AND ?1 IN (setter_id, opponent_id)",
        # Close their challenges first. One with no opponent would be open to everybody.
        "UPDATE challenges SET status = 'closed' WHERE opponent_id = ?1 AND status = 'open'",
        """UPDATE challenges SET clue = NULL, ping_due = 0, revision = revision + 1
           WHERE setter_id = ?1 OR opponent_id = ?1""",
        "UPDATE challenges SET clue = NULL WHERE instr(clue, CAST(?1 AS TEXT))",
        """UPDATE challenges SET revision = revision + 1
           WHERE puzzle_id IN (SELECT puzzle_id FROM games WHERE player_id = ?1)""",
        "DELETE FROM games WHERE player_id = ?1 AND mode != 'shared'",
        "DELETE FROM players WHERE id = ?1",
    ):
        db.execute(statement, (player_id,))


def server_names(db: Connection, player_id: int) -> dict[str, str]:
    rows = db.execute("SELECT server_id, name FROM members WHERE player_id = ?", (player_id,))
    return {str(server_id): name for server_id, name in rows}


def leaderboard_totals(db: Connection, player_id: int) -> list[dict[str, Any]]:
    rows = db.execute(
        "SELECT server_id, board, played, points FROM totals WHERE player_id = ?",
        (player_id,),
    )
    return [
        {"server": str(server_id), "board": board, "played": played, "points": points}
        for server_id, board, played, points in rows
    ]
