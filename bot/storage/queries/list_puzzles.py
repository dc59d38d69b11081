"""The puzzles that were drawn from a server's own lists, and the results of their games."""

from bot.game.rules import ListChoice
from bot.model.lists import ListOrigin, ListResult
from bot.storage.database import Connection
from bot.storage.queries.players import display_name_sql


def add(
    db: Connection, puzzle_id: int, source: ListChoice, drawn_for: int, cycle: int, clue: str
) -> None:
    db.execute(
        "INSERT INTO list_puzzles VALUES (?, ?, ?, ?, ?, ?, NULL)",
        (puzzle_id, source.id, source.version, drawn_for, cycle, clue or None),
    )


def latest_cycle(db: Connection, list_id: int, drawn_for: int) -> tuple[int, list[str]]:
    """Return the number of a channel's current cycle, and the words that it has drawn, in order."""
    rows = db.execute(
        """SELECT cycle, secret FROM list_puzzles JOIN puzzles ON id = puzzle_id
           WHERE list_id = :list AND drawn_for = :drawn_for AND cycle = (
               SELECT max(cycle) FROM list_puzzles WHERE list_id = :list AND drawn_for = :drawn_for)
           ORDER BY puzzle_id""",
        {"list": list_id, "drawn_for": drawn_for},
    ).fetchall()
    return (rows[0][0] if rows else 0), [secret for _, secret in rows]


def origin(db: Connection, puzzle_id: int) -> ListOrigin | None:
    row = db.execute(
        "SELECT name, clue FROM list_puzzles JOIN word_lists ON id = list_id WHERE puzzle_id = ?",
        (puzzle_id,),
    ).fetchone()
    return ListOrigin(*row) if row else None


def clues_in_play(db: Connection, server_id: int) -> list[tuple[int, str, str]]:
    """Return the id, language and clue of each unfinished puzzle from a server's lists."""
    rows = db.execute(
        """SELECT p.id, p.language, l.clue
           FROM word_lists w JOIN list_puzzles l ON l.list_id = w.id
               JOIN puzzles p ON p.id = l.puzzle_id
           WHERE w.server_id = ? AND l.clue IS NOT NULL AND (
               EXISTS (SELECT 1 FROM games WHERE puzzle_id = p.id AND status = 'open')
               OR EXISTS (SELECT 1 FROM challenges WHERE puzzle_id = p.id AND status = 'open'))""",
        (server_id,),
    )
    return [(puzzle_id, code, clue) for puzzle_id, code, clue in rows]


def remove_clue(db: Connection, puzzle_id: int) -> None:
    db.execute("UPDATE list_puzzles SET clue = NULL WHERE puzzle_id = ?", (puzzle_id,))


def results(db: Connection, server_id: int, list_id: int, most: int) -> list[ListResult]:
    """Return the newest results first. A race that is still open is left out, as is its word."""
    rows = db.execute(
        f"""SELECT {display_name_sql("r.player_id", ":server")}, secret,
                (SELECT count(*) FROM guesses WHERE game_id = g.id), won_in > 0, ended_at
            FROM list_puzzles l JOIN puzzles p ON p.id = l.puzzle_id
                JOIN games g ON g.puzzle_id = p.id JOIN results r ON r.game_id = g.id
            WHERE list_id = :list AND NOT EXISTS (
                SELECT 1 FROM challenges WHERE puzzle_id = p.id AND status = 'open')
            ORDER BY l.puzzle_id DESC, g.id DESC LIMIT :most""",
        {"server": server_id, "list": list_id, "most": most},
    )
    return [
        ListResult(player, word, guesses, bool(won), ended_at)
        for player, word, guesses, won, ended_at in rows
    ]
