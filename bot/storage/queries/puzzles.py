"""A puzzle is a secret together with its rules. Several games can share one puzzle."""

import json
from collections import Counter
from dataclasses import asdict, replace
from functools import lru_cache
from sqlite3 import Connection

from bot.game.family import FAMILY
from bot.game.rules import Rules


@lru_cache(maxsize=1024)
def encode(rules: Rules) -> str:
    return json.dumps({"name": rules.name} | asdict(rules), separators=(",", ":"))


@lru_cache(maxsize=1024)
def decode(text: str, hard: bool | None = None) -> Rules:
    """Rebuild stored rules. `hard` overrides hard mode, which each player of a daily chooses."""
    options = json.loads(text)
    rules = FAMILY[options.pop("name")](**options)
    return rules if hard is None else replace(rules, hard=hard)


def create(
    db: Connection,
    rules: Rules,
    secret: str,
    *,
    channel_id: int | None = None,
    daily: int | None = None,
) -> int:
    cursor = db.execute(
        "INSERT INTO puzzles (rules, secret, daily, channel_id) VALUES (?, ?, ?, ?)",
        (encode(rules), secret, daily, channel_id),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def recent_secrets(db: Connection, channel_id: int, length: int, count: int) -> set[str]:
    """Return the latest secrets drawn in a channel, and those of dailies that may still be open."""
    (found,) = db.execute(
        """SELECT group_concat(secret, ' ') FROM (
               SELECT * FROM (SELECT secret FROM puzzles
                   WHERE channel_id = ? AND length(secret) = ? ORDER BY id DESC LIMIT ?)
               UNION ALL
               SELECT * FROM (SELECT secret FROM puzzles
                   WHERE daily IS NOT NULL ORDER BY daily DESC LIMIT 4))""",
        (channel_id, length, count),
    ).fetchone()
    return set((found or "").split())


def recent_practice_secrets(db: Connection, player_id: int, length: int, count: int) -> set[str]:
    """Return a player's latest practice secrets, and those of dailies that may still be open."""
    rows = db.execute(
        """SELECT * FROM (SELECT secret FROM games g JOIN puzzles p ON p.id = g.puzzle_id
               WHERE player_id = ? AND mode = 'practice' AND length(secret) = ?
               ORDER BY g.id DESC LIMIT ?) AS practised
           UNION ALL
           SELECT * FROM (SELECT secret FROM puzzles
               WHERE daily IS NOT NULL ORDER BY daily DESC LIMIT 4) AS dailies""",
        (player_id, length, count),
    )
    return {secret for (secret,) in rows}


def daily(db: Connection, number: int) -> int | None:
    row = db.execute("SELECT id FROM puzzles WHERE daily = ?", (number,)).fetchone()
    return row[0] if row else None


def daily_uses(db: Connection) -> Counter[str]:
    rows = db.execute("SELECT secret FROM puzzles WHERE daily IS NOT NULL")
    return Counter(secret for (secret,) in rows)
