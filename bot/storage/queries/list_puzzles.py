"""The puzzles that were drawn from a server's own lists."""

from threading import Lock

from cachetools import LRUCache, cached

from bot.game.list_entry import ListEntry
from bot.game.rules import ListChoice
from bot.model.lists import ListOrigin
from bot.storage.database import Connection


def add(
    db: Connection,
    puzzle_id: int,
    source: ListChoice,
    entry: ListEntry,
    *,
    drawn_for: int,
    cycle: int,
) -> None:
    spelling = entry.spelling if _has_spellings(db, source.version) else None
    db.execute(
        "INSERT INTO list_puzzles VALUES (?, ?, ?, ?, ?, ?, ?)",
        (puzzle_id, source.id, source.version, drawn_for, cycle, entry.clue or None, spelling),
    )


@cached(LRUCache(1000), key=lambda db, version_id: version_id, lock=Lock())
def _has_spellings(db: Connection, version_id: int) -> bool:
    """A version from format 7 is a JSON object of folded words, whose accents were not kept."""
    sql = "SELECT substr(words, 1, 1) = '[' FROM list_versions WHERE id = ?"
    return bool(db.execute(sql, (version_id,)).fetchone()[0])


def spelling(db: Connection, puzzle_id: int) -> str | None:
    """Return a puzzle's secret as its author wrote it, if that is known."""
    sql = "SELECT spelling FROM list_puzzles WHERE puzzle_id = ?"
    row = db.execute(sql, (puzzle_id,)).fetchone()
    return row[0] if row else None


def latest_cycle(db: Connection, list_id: int, drawn_for: int) -> tuple[int, list[str]]:
    """Return the number of a channel's current cycle, and the spellings that it drew, in order."""
    rows = db.execute(
        """SELECT cycle, coalesce(spelling, secret) FROM list_puzzles JOIN puzzles ON id = puzzle_id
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
