"""The results of the games that were played on one of a server's own lists."""

from bot.model.games import Mode, Status
from bot.model.list_results import ListResult, Outcome
from bot.model.lists import StoredList
from bot.storage.database import Connection, NamedRow, named_rows
from bot.storage.queries.players import display_name_sql

_GAMES = """
    SELECT g.id, g.mode, g.status, g.player_id, g.assisted, coalesce(spelling, secret) AS word,
        coalesce(g.ended_at, g.started_at) AS at
    FROM list_puzzles l JOIN puzzles p ON p.id = l.puzzle_id JOIN games g ON g.puzzle_id = p.id
    WHERE l.list_id = :list
        AND NOT EXISTS (SELECT 1 FROM challenges WHERE puzzle_id = p.id AND status = 'open')
        AND NOT EXISTS (SELECT 1 FROM assignment_games WHERE game_id = g.id AND attempt > 1)
    ORDER BY g.id DESC LIMIT :most"""

# A shared game's starter has a row only if it was given up before anyone guessed.
_PLAYERS = """
    SELECT id AS game_id, player_id FROM played WHERE mode != 'shared'
        OR status = 'given up' AND NOT EXISTS (SELECT 1 FROM guesses WHERE game_id = played.id)
    UNION SELECT game_id, r.player_id FROM played CROSS JOIN results r ON game_id = played.id
    UNION SELECT game_id, u.player_id FROM played CROSS JOIN guesses u ON game_id = played.id
        WHERE status = 'open'"""


def newest(db: Connection, source: StoredList, reader_id: int, most: int) -> list[ListResult]:
    """Return the newest first. Races that are still open, and homework's retries, are left out."""
    rows = db.execute(
        f"""WITH played AS ({_GAMES}), took_part AS ({_PLAYERS})
            SELECT g.id, g.mode, g.status, g.word, g.at, t.player_id,
                {display_name_sql("t.player_id", ":server")} AS player,
                (SELECT count(*) FROM guesses WHERE game_id = g.id) AS guesses,
                (SELECT count(*) FROM guesses WHERE game_id = g.id AND player_id + 0 = t.player_id)
                    AS own_guesses,
                (SELECT player_id FROM guesses WHERE game_id = g.id ORDER BY turn DESC LIMIT 1)
                    AS last_guesser,
                g.assisted OR EXISTS (
                    SELECT 1 FROM assists WHERE game_id = g.id AND player_id = t.player_id)
                    AS assisted
            FROM took_part t JOIN played g ON g.id = t.game_id WHERE t.player_id IS NOT NULL
            ORDER BY g.id DESC, t.player_id DESC LIMIT :most""",
        {"server": source.server_id, "list": source.id, "most": most},
    )
    return [_result(row, reader_id) for row in named_rows(rows)]


def words_not_reached(db: Connection, list_id: int) -> dict[int, int]:
    """Return how many words of their homework on this list each player has yet to be given."""
    rows = db.execute(
        """SELECT s.player_id, sum((
               SELECT total - number FROM assignment_games h
               WHERE h.assignment_id = a.id AND h.player_id = s.player_id AND attempt = 1
               ORDER BY number DESC LIMIT 1))
           FROM assignments a JOIN assignment_players s ON s.assignment_id = a.id
           WHERE a.list_id = ? AND NOT finished GROUP BY s.player_id""",
        (list_id,),
    )
    return {player_id: int(count or 0) for player_id, count in rows}


def _result(row: NamedRow, reader_id: int) -> ListResult:
    could_guess = row["mode"] == Mode.SHARED or row["player_id"] == reader_id
    return ListResult(
        game_id=row["id"],
        player_id=row["player_id"],
        player=row["player"],
        word="" if row["status"] == Status.OPEN and could_guess else row["word"],
        guesses=row["guesses"],
        own_guesses=row["own_guesses"],
        outcome=_outcome(row),
        assisted=bool(row["assisted"]),
        at=row["at"],
    )


def _outcome(row: NamedRow) -> Outcome:
    match Status(row["status"]):
        case Status.WON:
            return Outcome.FOUND if row["last_guesser"] == row["player_id"] else Outcome.HELPED
        case Status.LOST:
            return Outcome.LOST
        case Status.GIVEN_UP:
            return Outcome.GAVE_UP
        case _:
            return Outcome.UNFINISHED
