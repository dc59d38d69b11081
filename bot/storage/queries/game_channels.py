"""The channels in which typing a word is a guess, and rounds start by themselves."""

from dataclasses import replace

from bot.game.rules import Rules
from bot.storage.database import Connection
from bot.storage.queries.puzzles import decode, encode
from wordlists.languages import language

_SELECT = """SELECT channel_id, rules, coalesce(g.language, s.language, 'en')
    FROM game_channels g JOIN channels c ON c.id = channel_id JOIN servers s ON s.id = server_id"""


def _rules(stored: str, code: str) -> Rules:
    """A channel with no language or list of its own follows its server's language."""
    rules = decode(stored)
    if rules.word_list is not None or not rules.uses_words:
        return rules
    rules = replace(rules, language=language(code))
    return replace(rules, length=min(rules.length, max(rules.allowed_lengths)))


def rules_of(db: Connection, channel_id: int) -> Rules | None:
    """Return the rules for the channel's next round, or None if it is not a game channel."""
    row = db.execute(f"{_SELECT} WHERE channel_id = ?", (channel_id,)).fetchone()
    return _rules(*row[1:]) if row else None


def of_server(db: Connection, server_id: int) -> dict[int, Rules]:
    rows = db.execute(f"{_SELECT} WHERE server_id = ? ORDER BY channel_id", (server_id,))
    return {channel_id: _rules(*stored) for channel_id, *stored in rows}


def chosen_language(db: Connection, channel_id: int) -> str | None:
    sql = "SELECT language FROM game_channels WHERE channel_id = ?"
    row = db.execute(sql, (channel_id,)).fetchone()
    return row[0] if row else None


def save(db: Connection, server_id: int, channel_id: int, rules: Rules, code: str | None) -> None:
    """`code` is the language that was chosen for this channel. None keeps the earlier choice."""
    db.execute(
        """INSERT INTO channels (id, server_id) VALUES (:channel, :server)
           ON CONFLICT (id) DO UPDATE SET server_id = :server""",
        {"channel": channel_id, "server": server_id},
    )
    db.execute(
        """INSERT INTO game_channels VALUES (:channel, :rules, :code) ON CONFLICT (channel_id)
           DO UPDATE SET rules = :rules, language = coalesce(:code, game_channels.language)""",
        {"channel": channel_id, "rules": encode(rules), "code": code},
    )


def stop(db: Connection, channel_id: int, now: float) -> None:
    """Turn a game channel off, and keep its rules for `take_stopped`."""
    db.execute(
        """INSERT INTO stopped_game_channels (channel_id, rules, language, untold_since)
           SELECT channel_id, rules, language, ? FROM game_channels WHERE channel_id = ?""",
        (now, channel_id),
    )
    db.execute("DELETE FROM game_channels WHERE channel_id = ?", (channel_id,))


def untold_since(db: Connection, channel_id: int) -> float | None:
    """Return when a game channel was turned off, if it has not been told yet."""
    sql = "SELECT untold_since FROM stopped_game_channels WHERE channel_id = ?"
    row = db.execute(sql, (channel_id,)).fetchone()
    return row[0] if row else None


def mark_told(db: Connection, channel_id: int, stopped_at: float) -> None:
    db.execute(
        """UPDATE stopped_game_channels SET untold_since = NULL
           WHERE channel_id = ? AND untold_since = ?""",
        (channel_id, stopped_at),
    )


def take_stopped(db: Connection, channel_id: int) -> tuple[Rules | None, str | None]:
    """Remove and return the rules and the chosen language that a stopped game channel kept."""
    sql = "DELETE FROM stopped_game_channels WHERE channel_id = ? RETURNING rules, language"
    rows = db.execute(sql, (channel_id,)).fetchall()
    return (decode(rows[0][0]), rows[0][1]) if rows else (None, None)


def newest_round_ids(db: Connection, channel_id: int, most: int) -> list[int]:
    rows = db.execute(
        "SELECT id FROM games WHERE channel_id = ? AND mode = 'shared' ORDER BY id DESC LIMIT ?",
        (channel_id, most),
    )
    return [game_id for (game_id,) in rows]


def is_end_shown(db: Connection, game_id: int) -> bool:
    """A board's stage is its number of guesses, and one more once the game is over."""
    sql = """SELECT 1 FROM boards b WHERE game_id = ?
        AND stage > (SELECT count(*) FROM guesses WHERE game_id = b.game_id)"""
    return db.execute(sql, (game_id,)).fetchone() is not None


def behind(db: Connection) -> list[int]:
    """Return the game channels that lack an open round's current board, or news of their stop."""
    rows = db.execute(
        """SELECT channel_id FROM game_channels c WHERE NOT EXISTS (
               SELECT 1 FROM games g JOIN boards b ON b.game_id = g.id
               WHERE g.channel_id = c.channel_id AND status = 'open' AND mode IN ('shared', 'solo')
                   AND stage = (SELECT count(*) FROM guesses WHERE game_id = g.id))
           UNION SELECT channel_id FROM stopped_game_channels WHERE untold_since IS NOT NULL"""
    )
    return [channel_id for (channel_id,) in rows]
