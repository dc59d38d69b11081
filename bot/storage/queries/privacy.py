"""Find and erase everything that is stored about one player."""

from typing import Any

from bot.storage.database import Connection
from bot.storage.queries import batches


def puzzles_known(db: Connection, player_id: int, since: float) -> list[int]:
    """Return the ids of the puzzles whose secrets this player may know.

    These are the puzzles that they started privately at or after `since`, and the open challenges
    that they set.
    """
    rows = db.execute(
        """SELECT puzzle_id FROM games
           WHERE player_id = :player AND started_at >= :since
               AND mode NOT IN ('shared', 'solo', 'practice', 'homework')
           UNION SELECT puzzle_id FROM challenges
           WHERE setter_id = :player AND status = 'open' AND NOT race""",
        {"player": player_id, "since": since},
    )
    return [puzzle_id for (puzzle_id,) in rows]


def game_ids(db: Connection, player_id: int) -> list[int]:
    """Return the ids of the games that a player started or guessed in, oldest first."""
    rows = db.execute(
        """SELECT id FROM games WHERE player_id = :player
           UNION SELECT game_id FROM guesses WHERE player_id = :player""",
        {"player": player_id},
    )
    return sorted(game_id for (game_id,) in rows)


def request_deletion(db: Connection, player_id: int) -> None:
    db.execute(
        "INSERT INTO deletions (player_id) VALUES (?) ON CONFLICT (player_id) DO NOTHING",
        (player_id,),
    )


def pending_deletions(db: Connection) -> list[int]:
    return [player_id for (player_id,) in db.execute("SELECT player_id FROM deletions")]


def erase_history_batch(db: Connection, player_id: int, since: float) -> bool:
    """Delete some of a player's past, so that `erase` has little to do. True if more may remain.

    This leaves the games that `puzzles_known` finds for the same `since`.
    """
    old_games = """SELECT id FROM games WHERE player_id = :player AND status != 'open'
        AND mode != 'shared' AND (mode IN ('solo', 'practice', 'homework') OR started_at < :since)
        LIMIT :size"""
    values = {"player": player_id, "since": since}
    unlink = (
        """DELETE FROM results WHERE player_id = :player AND serial IN (
           SELECT serial FROM results WHERE player_id = :player LIMIT :size)""",
        """UPDATE games SET player_id = NULL WHERE id IN (
           SELECT id FROM games WHERE player_id = :player AND mode = 'shared' LIMIT :size)""",
        """UPDATE guesses SET player_id = NULL WHERE (game_id, turn) IN (
           SELECT game_id, turn FROM guesses WHERE player_id = :player LIMIT :size)""",
    )
    if batches.delete_totals(db, "player_id = :player", **values):
        return True
    if batches.run(db, unlink, **values):
        return True
    # The cards that list these games must be redrawn without them.
    db.execute(
        f"""UPDATE challenges SET revision = revision + 1
            WHERE puzzle_id IN (SELECT puzzle_id FROM games WHERE id IN ({old_games}))""",
        {"size": batches.SIZE, **values},
    )
    return batches.run(db, [f"DELETE FROM games WHERE id IN ({old_games})"], **values)


def erase(db: Connection, player_id: int) -> None:
    """Delete a player's data.

    Their guesses in shared games are kept, without an author. Other players' games on the words
    that they set are kept too.
    """
    for statement in (
        "DELETE FROM challenges WHERE status = 'prompt' AND :player IN (setter_id, opponent_id)",
        # Close their challenges first. One with no opponent would be open to everybody.
        "UPDATE challenges SET status = 'closed' WHERE opponent_id = :player AND status = 'open'",
        """UPDATE challenges SET clue = NULL, ping_due = FALSE, revision = revision + 1
           WHERE setter_id = :player OR opponent_id = :player""",
        "UPDATE challenges SET setter_message_id = NULL WHERE setter_id = :player",
        "UPDATE challenges SET clue = NULL WHERE clue LIKE '%' || CAST(:player AS TEXT) || '%'",
        """UPDATE challenges SET revision = revision + 1
           WHERE puzzle_id IN (SELECT puzzle_id FROM games WHERE player_id = :player)""",
        "DELETE FROM games WHERE player_id = :player AND mode != 'shared'",
        "UPDATE list_puzzles SET drawn_for = 0 WHERE drawn_for = :player",
        "DELETE FROM players WHERE id = :player",
    ):
        db.execute(statement, {"player": player_id})


def server_names(db: Connection, player_id: int) -> dict[str, str]:
    rows = db.execute(
        "SELECT server_id, name FROM members WHERE player_id = ? ORDER BY 1", (player_id,)
    )
    return {str(server_id): name for server_id, name in rows}


def leaderboard_totals(db: Connection, player_id: int) -> list[dict[str, Any]]:
    rows = db.execute(
        "SELECT server_id, board, played, points FROM totals WHERE player_id = ? ORDER BY 1, 2",
        (player_id,),
    )
    return [
        {"server": str(server_id), "board": board, "played": played, "points": points}
        for server_id, board, played, points in rows
    ]
