"""Games and their guesses."""

from collections.abc import Sequence

from bot.game.marks import Row
from bot.game.play import Play
from bot.model.games import Author, Game, Mode, Status
from bot.storage.database import Connection, NamedRow, named_rows
from bot.storage.queries import word_filters
from bot.storage.queries.players import display_name_sql
from bot.storage.queries.puzzles import decode

_SELECT = """
    SELECT g.id, g.puzzle_id, g.mode, g.status, g.hard, g.assisted, g.player_id, g.channel_id,
        g.started_at, g.ended_at, g.expires_at, c.server_id, p.daily, p.rules, p.secret,
        f.family_friendly, f.blocked_words, h.assignment_id,
        CASE WHEN g.mode = 'race'
            THEN (SELECT match_id FROM challenges WHERE puzzle_id = g.puzzle_id) END AS match_id,
        g.mode = 'shared' AND EXISTS (SELECT 1 FROM game_channels WHERE channel_id = g.channel_id)
            AS in_game_channel
    FROM games g JOIN puzzles p ON p.id = g.puzzle_id LEFT JOIN channels c ON c.id = g.channel_id
        LEFT JOIN word_filters f ON f.id = p.filter_id
        LEFT JOIN assignment_games h ON h.game_id = g.id
    WHERE """


def _game(db: Connection, row: NamedRow) -> Game:
    guesses = _guesses(db, row["id"], row["server_id"])
    return Game(
        id=row["id"],
        puzzle_id=row["puzzle_id"],
        assisted=bool(row["assisted"]),
        player_id=row["player_id"],
        channel_id=row["channel_id"],
        server_id=row["server_id"],
        daily=row["daily"],
        started_at=row["started_at"],
        ended_at=row["ended_at"],
        expires_at=row["expires_at"],
        in_game_channel=bool(row["in_game_channel"]),
        mode=Mode(row["mode"]),
        status=Status(row["status"]),
        play=Play(
            decode(row["rules"], hard=bool(row["hard"])),
            row["secret"],
            tuple(Row(each["code"], each["marks"]) for each in guesses),
            word_filters.decode(row),
        ),
        authors=tuple(Author(each["player_id"], each["name"], each["at"]) for each in guesses),
        assignment_id=row["assignment_id"],
        match_id=row["match_id"],
    )


def _guesses(db: Connection, game_id: int, server_id: int | None) -> list[NamedRow]:
    rows = db.execute(
        f"""SELECT code, marks, player_id, at,
                {display_name_sql("guesses.player_id", ":server")} AS name
            FROM guesses WHERE game_id = :game ORDER BY turn""",
        {"game": game_id, "server": server_id},
    )
    return named_rows(rows)


def _all(db: Connection, where: str, **values: object) -> list[Game]:
    return [_game(db, row) for row in named_rows(db.execute(_SELECT + where, values))]


def _first(db: Connection, where: str, **values: object) -> Game | None:
    return next(iter(_all(db, f"{where} LIMIT 1", **values)), None)


def load(db: Connection, game_id: int) -> Game | None:
    return _first(db, "g.id = :id", id=game_id)


def open_in(db: Connection, channel_id: int) -> Game | None:
    where = "g.channel_id = :channel AND g.status = 'open' AND g.mode IN ('shared', 'solo')"
    return _first(db, where, channel=channel_id)


def open_practice_of(db: Connection, player_id: int) -> Game | None:
    where = "g.player_id = :player AND g.status = 'open' AND g.mode = 'practice'"
    return _first(db, where, player=player_id)


def last_shared_in(db: Connection, channel_id: int) -> Game | None:
    where = "g.channel_id = :channel AND g.mode = 'shared' ORDER BY g.id DESC"
    return _first(db, where, channel=channel_id)


def place_of(db: Connection, game_id: int) -> tuple[int, int] | None:
    """Return the ids of a game's server and channel, if it is in a server."""
    sql = """SELECT c.server_id, c.id FROM games g JOIN channels c ON c.id = g.channel_id
        WHERE g.id = ? AND c.server_id IS NOT NULL"""
    row = db.execute(sql, (game_id,)).fetchone()
    return (row[0], row[1]) if row else None


def playable(db: Connection, channel_id: int, player_id: int) -> list[Game]:
    """The channel's open game, and then the player's unfinished private games, newest first."""
    where = """g.player_id = :player AND g.status = 'open' AND g.mode NOT IN ('shared', 'solo')
        ORDER BY g.id DESC"""
    private = _all(db, where, player=player_id)
    here = open_in(db, channel_id)
    return [here, *private] if here else private


def last_finished(db: Connection, player_id: int) -> Game | None:
    """The game that ended last, of those that the player scored in, gave up or had cut short."""
    where = """g.status != 'open' AND g.id IN (
            SELECT game_id FROM results WHERE player_id = :player
                AND serial = (SELECT max(serial) FROM results WHERE player_id = :player)
            UNION SELECT given_up_id FROM current_games WHERE player_id = :player
            UNION SELECT id FROM games WHERE player_id = :player AND status = 'void')
        ORDER BY g.ended_at DESC, g.id DESC"""
    return _first(db, where, player=player_id)


def overdue(db: Connection, now: float, most: int) -> list[Game]:
    where = "g.status = 'open' AND g.expires_at <= :now ORDER BY g.expires_at LIMIT :most"
    return _all(db, where, now=now, most=most)


def overdue_of(db: Connection, player_id: int, now: float) -> list[Game]:
    # The arithmetic stops the planner from choosing the index of everybody's overdue games.
    where = "g.player_id = :player AND g.status = 'open' AND g.expires_at + 0 <= :now ORDER BY g.id"
    return _all(db, where, player=player_id, now=now)


def of_player_on_puzzle(db: Connection, puzzle_id: int, player_id: int) -> Game | None:
    where = "g.puzzle_id = :puzzle AND g.player_id = :player"
    return _first(db, where, puzzle=puzzle_id, player=player_id)


def unfinished_on(db: Connection, puzzle_id: int) -> list[Game]:
    return _all(db, "g.puzzle_id = :puzzle AND g.status = 'open'", puzzle=puzzle_id)


def open_with_any(db: Connection, player_id: int, rows: Sequence[Row]) -> list[Game]:
    """Return the open games that this player could guess in and that contain one of these rows."""
    if not rows:
        return []
    wanted = {f"row_{index}": row.guess + row.marks for index, row in enumerate(rows)}
    parameters = ", ".join(f":{name}" for name in wanted)
    # SQLite uses the index of open games only if the query names both of its modes.
    where = f"""g.id IN (
            SELECT id FROM games INDEXED BY one_open_game_a_channel
                WHERE status = 'open' AND mode IN ('shared', 'solo') AND mode != 'solo'
            UNION ALL SELECT id FROM games WHERE player_id = :player AND status = 'open')
        AND EXISTS (
            SELECT 1 FROM guesses WHERE game_id = g.id AND code || marks IN ({parameters}))"""
    return _all(db, where, player=player_id, **wanted)


def create(
    db: Connection,
    puzzle_id: int,
    mode: Mode,
    *,
    hard: bool,
    player_id: int | None,
    channel_id: int | None,
    now: float,
    expires_at: float | None,
) -> Game:
    (game_id,) = db.execute(
        """INSERT INTO games (puzzle_id, mode, hard, player_id, channel_id, started_at, expires_at)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (puzzle_id, mode, hard, player_id, channel_id, now, expires_at),
    ).fetchone()
    return _all(db, "g.id = :id", id=game_id)[0]


def delete(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def last_guess_by_others(db: Connection, channel_id: int, player_id: int) -> float | None:
    """Return when someone else last guessed in one of the channel's three newest shared games."""
    (moment,) = db.execute(
        """SELECT max(at) FROM guesses WHERE player_id != ? AND game_id IN (
               SELECT id FROM games WHERE channel_id = ? AND mode = 'shared'
               ORDER BY id DESC LIMIT 3)""",
        (player_id, channel_id),
    ).fetchone()
    return None if moment is None else float(moment)


def marks_of(db: Connection, game_id: int) -> tuple[str, ...]:
    rows = db.execute("SELECT marks FROM guesses WHERE game_id = ? ORDER BY turn", (game_id,))
    return tuple(marks for (marks,) in rows)


def add_last_guess(db: Connection, game: Game) -> None:
    author = game.authors[-1]
    db.execute(
        "INSERT INTO guesses VALUES (?, ?, ?, ?, ?, ?)",
        (game.id, len(game.authors), *game.play.rows[-1], author.id, author.at),
    )


def end(db: Connection, game: Game) -> None:
    db.execute(
        "UPDATE games SET status = ?, ended_at = ? WHERE id = ?",
        (game.status, game.ended_at, game.id),
    )


def set_hard_mode(db: Connection, game_id: int, *, hard: bool) -> Game:
    db.execute("UPDATE games SET hard = ? WHERE id = ?", (hard, game_id))
    return _all(db, "g.id = :id", id=game_id)[0]


def mark_assisted(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET assisted = TRUE WHERE id = ?", (game_id,))


def add_assist(db: Connection, game_id: int, player_id: int) -> None:
    db.execute("INSERT INTO assists VALUES (?, ?) ON CONFLICT DO NOTHING", (game_id, player_id))


def assisted_players(db: Connection, game_id: int) -> set[int]:
    rows = db.execute("SELECT player_id FROM assists WHERE game_id = ?", (game_id,))
    return {player_id for (player_id,) in rows}
