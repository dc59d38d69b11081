"""A puzzle is a secret together with its rules. Several games can share one puzzle."""

import json
from collections import Counter

from bot.game.family import FAMILY
from bot.game.language import ENGLISH
from bot.game.rules import ListChoice, Rules
from bot.storage.database import Connection
from wordlists.languages import language


def encode(rules: Rules) -> str:
    return json.dumps({"name": rules.name} | rules.options(), separators=(",", ":"))


def decode(text: str, *, hard: bool | None = None) -> Rules:
    """Rebuild stored rules. `hard` overrides hard mode, which each player of a daily chooses."""
    options = json.loads(text)
    options["language"] = language(options.get("language", ENGLISH.code))
    if "word_list" in options:
        options["word_list"] = ListChoice(*options["word_list"])
    if hard is not None:
        options["hard"] = hard
    return FAMILY[options.pop("name")](**options)


def create(
    db: Connection,
    rules: Rules,
    secret: str,
    *,
    channel_id: int | None = None,
    daily: int | None = None,
) -> int:
    (puzzle_id,) = db.execute(
        """INSERT INTO puzzles (rules, language, secret, daily, channel_id) VALUES (?, ?, ?, ?, ?)
           RETURNING id""",
        (encode(rules), rules.language.code, secret, daily, channel_id),
    ).fetchone()
    return int(puzzle_id)


def recent_secrets(db: Connection, channel_id: int, rules: Rules, count: int) -> set[str]:
    """Return the latest secrets drawn in a channel, and those of dailies that may still be open."""
    rows = db.execute(
        """SELECT secret FROM puzzles WHERE channel_id = ? AND length(secret) = ? AND language = ?
           ORDER BY id DESC LIMIT ?""",
        (channel_id, rules.length, rules.language.code, count),
    )
    return {secret for (secret,) in rows} | newest_dailies(db, rules)


def recent_practice_secrets(db: Connection, player_id: int, rules: Rules, count: int) -> set[str]:
    """Return a player's latest practice secrets, and those of dailies that may still be open."""
    rows = db.execute(
        """SELECT secret FROM games g JOIN puzzles p ON p.id = g.puzzle_id
           WHERE player_id = ? AND mode = 'practice' AND length(secret) = ? AND language = ?
           ORDER BY g.id DESC LIMIT ?""",
        (player_id, rules.length, rules.language.code, count),
    )
    return {secret for (secret,) in rows} | newest_dailies(db, rules)


def daily(db: Connection, number: int, code: str) -> int | None:
    sql = "SELECT id FROM puzzles WHERE daily = ? AND language = ?"
    row = db.execute(sql, (number, code)).fetchone()
    return row[0] if row else None


def daily_uses(db: Connection, code: str) -> Counter[str]:
    sql = "SELECT secret FROM puzzles WHERE daily IS NOT NULL AND language = ?"
    return Counter(secret for (secret,) in db.execute(sql, (code,)))


def newest_dailies(db: Connection, rules: Rules) -> set[str]:
    rows = db.execute(
        """SELECT secret FROM puzzles WHERE daily IS NOT NULL AND language = ?
           ORDER BY daily DESC LIMIT 4""",
        (rules.language.code,),
    )
    return {secret for (secret,) in rows}
