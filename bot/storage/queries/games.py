"""Games and their guesses."""

import json
from collections.abc import Sequence

import orjson

from bot.game.marks import Row
from bot.game.play import Play
from bot.model.games import Author, Game, Mode, Status
from bot.storage.database import Connection
from bot.storage.queries import word_filters
from bot.storage.queries.players import display_name_sql
from bot.storage.queries.puzzles import decode
from bot.storage.queries.servers import IN_A_ROW_SQL

# Each game is selected as a single JSON value. sqlite3 releases Python's global interpreter lock
# for every statement, row and column, and under load it takes longer to get the lock back than to
# run the query.
_SELECT = f"""
    SELECT json_array(g.id, g.puzzle_id, g.assisted, g.player_id, g.channel_id, c.server_id,
        p.daily, g.started_at, g.ended_at, g.expires_at,
        g.mode = 'shared' AND EXISTS (SELECT 1 FROM game_channels WHERE channel_id = g.channel_id),
        (SELECT {IN_A_ROW_SQL} FROM servers WHERE id = c.server_id),
        EXISTS (SELECT 1 FROM bans WHERE server_id = c.server_id),
        g.mode, g.status, g.hard, p.rules, f.family_friendly, f.blocked_words,
        p.secret, json((SELECT json_group_array(json_array(
                turn, code, marks, t.player_id,
                {display_name_sql("t.player_id", "c.server_id")}, at))
            FROM guesses t WHERE game_id = g.id)))
    FROM games g JOIN puzzles p ON p.id = g.puzzle_id LEFT JOIN channels c ON c.id = g.channel_id
        LEFT JOIN word_filters f ON f.id = p.filter_id
    WHERE """
_OPEN_IN_CHANNEL = "g.channel_id = ? AND g.status = 'open' AND g.mode IN ('shared', 'solo')"
_OPEN_AND_PRIVATE = "g.player_id = ? AND g.status = 'open' AND g.mode NOT IN ('shared', 'solo')"
# Two whole queries are quicker than `g.id IN (...)`, for which SQLite builds a temporary table.
_PLAYABLE = f"{_OPEN_IN_CHANNEL} UNION ALL {_SELECT} {_OPEN_AND_PRIVATE}"


def _parse_game(found: str) -> Game:
    *plain, mode, status, hard, rules, family_friendly, blocked, secret, turns = orjson.loads(found)
    turns = sorted(turns or ())
    rows = tuple([Row(*turn[1:3]) for turn in turns])
    word_filter = word_filters.decode(family_friendly, blocked)
    return Game(  # type: ignore[misc]
        *plain,
        mode=Mode(mode),
        status=Status(status),
        play=Play(decode(rules, bool(hard)), secret, rows, word_filter),
        authors=tuple([Author(*turn[3:]) for turn in turns]),
    )


def _all(db: Connection, where: str, *values: object) -> list[Game]:
    return [_parse_game(found) for (found,) in db.execute(_SELECT + where, values)]


def _first(db: Connection, where: str, *values: object) -> Game | None:
    return next(iter(_all(db, f"{where} LIMIT 1", *values)), None)


def load(db: Connection, game_id: int) -> Game | None:
    return _first(db, "g.id = ?", game_id)


def open_in(db: Connection, channel_id: int) -> Game | None:
    return _first(db, _OPEN_IN_CHANNEL, channel_id)


def open_practice_of(db: Connection, player_id: int) -> Game | None:
    return _first(db, "g.player_id = ? AND g.status = 'open' AND g.mode = 'practice'", player_id)


def last_shared_in(db: Connection, channel_id: int) -> Game | None:
    return _first(db, "g.channel_id = ? AND g.mode = 'shared' ORDER BY g.id DESC", channel_id)


def playable(db: Connection, channel_id: int, player_id: int) -> list[Game]:
    """The channel's open game, and then the player's unfinished private games, newest first."""
    found = _all(db, _PLAYABLE, channel_id, player_id)
    return sorted(found, key=lambda game: (game.mode.private, -game.id))


def last_finished(db: Connection, player_id: int) -> Game | None:
    """The game that ended last, of those that the player scored in, gave up or had cut short."""
    where = """g.status != 'open' AND g.id IN (
            SELECT game_id FROM results WHERE player_id = ?1
                AND serial = (SELECT max(serial) FROM results WHERE player_id = ?1)
            UNION SELECT given_up_id FROM current_games WHERE player_id = ?1
            UNION SELECT id FROM games WHERE player_id = ?1 AND status = 'void')
        ORDER BY g.ended_at DESC, g.id DESC"""
    return _first(db, where, player_id)


def overdue(db: Connection, now: float, most: int) -> list[Game]:
    where = "g.status = 'open' AND g.expires_at <= ? ORDER BY g.expires_at LIMIT ?"
    return _all(db, where, now, most)


def overdue_of(db: Connection, player_id: int, now: float) -> list[Game]:
    # The arithmetic stops SQLite from choosing the index of everybody's overdue games.
    where = "g.player_id = ? AND g.status = 'open' AND g.expires_at + 0 <= ?"
    return sorted(_all(db, where, player_id, now), key=lambda game: game.id)


def of_player_on_puzzle(db: Connection, puzzle_id: int, player_id: int) -> Game | None:
    return _first(db, "g.puzzle_id = ? AND g.player_id = ?", puzzle_id, player_id)


def unfinished_on(db: Connection, puzzle_id: int) -> list[Game]:
    return _all(db, "g.puzzle_id = ? AND g.status = 'open'", puzzle_id)


def open_with_any(db: Connection, player_id: int, rows: Sequence[Row]) -> list[Game]:
    """Return the open games that this player could guess in and that contain one of these rows."""
    where = """g.id IN (
            SELECT id FROM games INDEXED BY one_open_game_a_channel
                WHERE status = 'open' AND mode IN ('shared', 'solo') AND mode != 'solo'
            UNION ALL SELECT id FROM games WHERE player_id = ? AND status = 'open')
        AND EXISTS (SELECT 1 FROM guesses WHERE game_id = g.id
            AND code || marks IN (SELECT value FROM json_each(?)))"""
    wanted = json.dumps([row.guess + row.marks for row in rows], ensure_ascii=False)
    return _all(db, where, player_id, wanted)


def create(
    db: Connection,
    puzzle_id: int,
    mode: Mode,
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
    return _all(db, "g.id = ?", game_id)[0]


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


def set_hard_mode(db: Connection, game_id: int, hard: bool) -> Game:
    db.execute("UPDATE games SET hard = ? WHERE id = ?", (hard, game_id))
    return _all(db, "g.id = ?", game_id)[0]


def mark_assisted(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET assisted = TRUE WHERE id = ?", (game_id,))


def add_assist(db: Connection, game_id: int, player_id: int) -> None:
    db.execute("INSERT INTO assists VALUES (?, ?) ON CONFLICT DO NOTHING", (game_id, player_id))


def assisted_players(db: Connection, game_id: int) -> set[int]:
    rows = db.execute("SELECT player_id FROM assists WHERE game_id = ?", (game_id,))
    return {player_id for (player_id,) in rows}
