"""The dailies whose words are still worth keeping secret."""

from typing import NamedTuple

from bot.storage.database import Connection


class LiveDaily(NamedTuple):
    puzzle_id: int
    number: int
    language: str
    secret: str


def since(db: Connection, number: int) -> list[LiveDaily]:
    """Return the dailies of every language from this number on."""
    rows = db.execute(
        "SELECT id, daily, language, secret FROM puzzles WHERE daily IS NOT NULL AND daily >= ?",
        (number,),
    )
    return [LiveDaily(*row) for row in rows]


def is_being_played(db: Connection, puzzle_id: int) -> bool:
    """Return whether someone who began this daily on its day has yet to finish it."""
    sql = "SELECT 1 FROM games WHERE puzzle_id = ? AND status = 'open' AND mode = 'daily' LIMIT 1"
    return db.execute(sql, (puzzle_id,)).fetchone() is not None
