"""Assignments, their players, and which game is whose try at which word."""

from bot.model.games import Status
from bot.model.homework import Assignment, HomeworkStep, HomeworkTry
from bot.model.lists import StoredList
from bot.storage.database import Connection, named_rows


def _all(db: Connection, where: str, **values: object) -> list[Assignment]:
    rows = db.execute(
        f"""SELECT a.*, w.name AS list_name
            FROM assignments a JOIN word_lists w ON w.id = a.list_id WHERE {where}""",
        values,
    )
    found = (Assignment(**row) for row in named_rows(rows))
    return [each._replace(closed=bool(each.closed)) for each in found]


def load(db: Connection, assignment_id: int) -> Assignment | None:
    return next(iter(_all(db, "a.id = :id", id=assignment_id)), None)


def open_in_server(db: Connection, server_id: int, now: float) -> list[Assignment]:
    found = _all(db, "a.server_id = :server AND NOT closed", server=server_id)
    return [each for each in found if each.is_open_at(now)]


def overdue(db: Connection, now: float, most: int) -> list[Assignment]:
    return _all(db, "NOT closed AND closes_at <= :now LIMIT :most", now=now, most=most)


def stale(db: Connection) -> list[Assignment]:
    return _all(db, "shown < revision")


def of_player(db: Connection, player_id: int) -> list[tuple[Assignment, bool]]:
    """Return the assignments that a player has begun, and whether they have finished each."""
    sql = "SELECT assignment_id, finished FROM assignment_players WHERE player_id = ? ORDER BY 1"
    rows = db.execute(sql, (player_id,)).fetchall()
    return [(found, bool(finished)) for each, finished in rows if (found := load(db, each))]


def create(
    db: Connection, source: StoredList, *, size: int, channel_id: int, closes_at: float | None
) -> Assignment:
    (assignment_id,) = db.execute(
        """INSERT INTO assignments
               (server_id, list_id, version_id, language, size, channel_id, closes_at)
           VALUES (:server_id, :id, :version_id, :language, :size, :channel, :closes_at)
           RETURNING id""",
        source._asdict() | {"size": size, "channel": channel_id, "closes_at": closes_at},
    ).fetchone()
    return _all(db, "a.id = :id", id=assignment_id)[0]


def close(db: Connection, assignment_id: int, moment: float) -> None:
    """Its open games become overdue, and are then ended like any others, a few at a time."""
    values = {"id": assignment_id, "moment": moment}
    db.execute("UPDATE assignments SET closed = TRUE, closes_at = :moment WHERE id = :id", values)
    db.execute(
        """UPDATE games SET expires_at = :moment WHERE status = 'open'
           AND id IN (SELECT game_id FROM assignment_games WHERE assignment_id = :id)""",
        values,
    )


def revise(db: Connection, assignment_id: int) -> None:
    db.execute("UPDATE assignments SET revision = revision + 1 WHERE id = ?", (assignment_id,))


def mark_shown(db: Connection, assignment_id: int, revision: int, card_id: int | None) -> None:
    db.execute(
        "UPDATE assignments SET shown = ?, card_id = coalesce(?, card_id) WHERE id = ?",
        (revision, card_id, assignment_id),
    )


def add_player(db: Connection, assignment_id: int, player_id: int) -> bool:
    """Returns False if the player had already begun."""
    sql = """INSERT INTO assignment_players (assignment_id, player_id) VALUES (?, ?)
        ON CONFLICT DO NOTHING"""
    return db.execute(sql, (assignment_id, player_id)).rowcount == 1


def mark_finished(db: Connection, assignment_id: int, player_id: int) -> bool:
    """Returns False if the player had already finished."""
    sql = """UPDATE assignment_players SET finished = TRUE
        WHERE assignment_id = ? AND player_id = ? AND NOT finished"""
    return db.execute(sql, (assignment_id, player_id)).rowcount == 1


def count_players(db: Connection, assignment_id: int) -> tuple[int, int]:
    """Return how many players have begun, and how many of those have finished."""
    begun, finished = db.execute(
        """SELECT count(*), count(*) FILTER (WHERE finished) FROM assignment_players
           WHERE assignment_id = ?""",
        (assignment_id,),
    ).fetchone()
    return begun, finished


def add_game(db: Connection, game_id: int, player_id: int, entry: int, step: HomeworkStep) -> None:
    db.execute(
        """INSERT INTO assignment_games
           VALUES (:game, :assignment_id, :player, :attempt, :entry, :number, :total)""",
        step._asdict() | {"game": game_id, "player": player_id, "entry": entry},
    )


def step_of(db: Connection, game_id: int) -> HomeworkStep | None:
    sql = "SELECT assignment_id, attempt, number, total FROM assignment_games WHERE game_id = ?"
    row = db.execute(sql, (game_id,)).fetchone()
    return HomeworkStep(*row) if row else None


def tries(db: Connection, assignment_id: int, player_id: int) -> list[HomeworkTry]:
    """Return a player's games in the order in which they were given them."""
    rows = db.execute(
        """SELECT game_id, attempt, entry, status, coalesce(spelling, secret), g.assisted
           FROM assignment_games h JOIN games g ON g.id = game_id
               JOIN puzzles p ON p.id = g.puzzle_id JOIN list_puzzles l ON l.puzzle_id = p.id
           WHERE assignment_id = ? AND h.player_id = ? ORDER BY attempt, number""",
        (assignment_id, player_id),
    )
    return [
        HomeworkTry(game_id, attempt, entry, Status(status), spelling, bool(assisted))
        for game_id, attempt, entry, status, spelling, assisted in rows
    ]
