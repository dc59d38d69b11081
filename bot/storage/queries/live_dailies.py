"""The dailies that are still being played, and who is playing them."""

from typing import NamedTuple

from bot.game import days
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


class DailyPlayer(NamedTuple):
    game_id: int
    player_id: int
    name: str
    done: bool


def shown_in_server(
    db: Connection, server_id: int, number: int, language: str, *, limit: int
) -> list[DailyPlayer]:
    """Return the members who are playing a daily in a server and let their grid be shown.

    Unfinished games come first, and then the newest.
    """
    rows = db.execute(
        """SELECT g.id, g.player_id, m.name, g.status != 'open'
           FROM venues v CROSS JOIN games g ON g.id = v.game_id
           CROSS JOIN puzzles p ON p.id = g.puzzle_id
           CROSS JOIN members m ON m.server_id = v.server_id AND m.player_id = g.player_id
           CROSS JOIN players u ON u.id = g.player_id
           WHERE v.server_id = ? AND v.opened_at >= ? AND p.daily = ? AND p.language = ?
               AND u.show_grid AND NOT v.unconfirmed AND NOT m.departed
           ORDER BY 4, 1 DESC LIMIT ?""",
        (server_id, days.moment_of(days.date_of(number - 1)), number, language, limit),
    )
    return [DailyPlayer(game, player, name, bool(done)) for game, player, name, done in rows]


def is_done(db: Connection, game_id: int) -> bool:
    sql = "SELECT 1 FROM games WHERE id = ? AND status = 'open'"
    return db.execute(sql, (game_id,)).fetchone() is None
