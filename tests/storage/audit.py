"""Helpers that read a database from outside the bot, and the rules that its rows must obey."""

import hmac
import sqlite3
from contextlib import closing, contextmanager

# Each query finds the rows that break its rule.
RULES = {
    "one open game a channel": """
        SELECT channel_id FROM games WHERE status = 'open' AND mode IN ('shared', 'solo')
        GROUP BY 1 HAVING count(*) > 1""",
    "one game a player for each daily or challenge": """
        SELECT puzzle_id FROM games WHERE player_id IS NOT NULL
        GROUP BY puzzle_id, player_id HAVING count(*) > 1""",
    "one row a turn, with no gap and no word twice": """
        SELECT game_id FROM guesses
        GROUP BY 1 HAVING max(turn) != count(*) OR count(DISTINCT code) != count(*)""",
    "a game is won exactly when its last row is the secret": """
        SELECT id FROM played WHERE (status = 'won') != (found IS NOT NULL) OR found != used""",
    "a game ends when its guesses run out, and is lost no sooner": """
        SELECT id FROM played WHERE used > allowed
            OR (status = 'lost') != (used = allowed AND found IS NULL)""",
    "only finished games are scored": """
        SELECT id FROM played JOIN results ON game_id = id WHERE status IN ('open', 'void')""",
    "all who guessed in a finished game have played it, unless they are banned": """
        SELECT id, t.player_id FROM played JOIN guesses t ON game_id = id
        WHERE status NOT IN ('open', 'void') AND t.player_id IS NOT NULL
            AND NOT (mode = 'shared' AND is_banned(
                (SELECT server_id FROM channels c WHERE c.id = played.channel_id), t.player_id))
        EXCEPT SELECT game_id, player_id FROM results""",
    "all who guessed share a win, unless it was scored for the finder only": """
        SELECT id FROM played JOIN results r ON game_id = id
        WHERE won_in != iif(
            status = 'won' AND (r.player_id IS finder OR NOT scored_finder_only), used, 0)""",
    "an unassisted win scores for its finder and helpers, and nothing else scores": """
        SELECT id FROM played JOIN results r ON game_id = id
        WHERE points != iif(
            won_in AND NOT assisted AND mode != 'archive'
                AND (id, r.player_id) NOT IN (SELECT game_id, player_id FROM assists),
            iif(r.player_id IS finder, max(1, 13 - used),
                (SELECT count(*) FROM discoveries d JOIN guesses t USING (game_id, turn)
                 WHERE d.game_id = id AND t.player_id = r.player_id)),
            0)""",
    "leaderboards agree with results": """
        SELECT game_id, player_id, won_in, points FROM credits WHERE board != 'wordle'
        EXCEPT SELECT game_id, player_id, won_in, points FROM results""",
    "totals are the sums of credits": """
        SELECT * FROM totals EXCEPT
        SELECT server_id, board, player_id, sum(points), sum(won_in > 0), count(*), min(at)
        FROM credits GROUP BY 1, 2, 3""",
    "a game counts once in a server": """
        SELECT game_id FROM credits WHERE board != 'wordle'
        GROUP BY server_id, player_id, game_id HAVING count(*) > 1""",
    "solo and practice games are on no server's board": """
        SELECT id FROM games JOIN credits ON game_id = id WHERE mode IN ('solo', 'practice')""",
    "a challenge is played by its opponent, and never by its setter": """
        SELECT g.id FROM games g JOIN challenges USING (puzzle_id)
        WHERE NOT race AND (player_id = setter_id OR player_id != opponent_id)""",
    "no game outlives its challenge": """
        SELECT g.id FROM games g JOIN challenges h USING (puzzle_id)
        WHERE g.status = 'open' AND h.status != 'open'""",
    "a match is in a round exactly while that round has a game open": """
        SELECT m.id FROM matches m WHERE (phase = 'round') != EXISTS (
            SELECT 1 FROM challenges h JOIN games g USING (puzzle_id)
            WHERE match_id = m.id AND match_round = m.round AND g.status = 'open')""",
    "only a match's current round is open, and it has the match's deadline": """
        SELECT h.id FROM challenges h JOIN matches m ON m.id = match_id
        WHERE status = 'open'
            AND (phase != 'round' OR match_round != round OR closes_at != deadline)""",
    "only those who are playing in a match have a game open in it": """
        SELECT match_id, player_id FROM games g JOIN challenges h USING (puzzle_id)
        WHERE match_id IS NOT NULL AND g.status = 'open'
        EXCEPT SELECT match_id, player_id FROM match_players WHERE presence = 'playing'""",
}

_PLAYED = """
    WITH played AS (
        SELECT g.*, json_extract(rules, '$.limit') AS allowed,
            (SELECT count(*) FROM guesses WHERE game_id = g.id) AS used,
            win.turn AS found, win.player_id AS finder
        FROM games g JOIN puzzles p ON p.id = puzzle_id
            LEFT JOIN guesses win ON win.game_id = g.id AND win.code = secret
        -- The other variants store more than one word as their secret.
        WHERE json_extract(rules, '$.name') NOT IN ('double', 'quad', 'dodger')),
    -- Each letter that a row showed to be in the secret. Turn 0 is the letter that Lingo gives.
    shown AS (
        SELECT game_id, turn, value AS place, substr(code, value, 1) AS letter,
            substr(marks, value, 1) AS mark
        FROM guesses t JOIN games g ON g.id = game_id JOIN puzzles p ON p.id = puzzle_id,
            json_each('[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]')
        WHERE mode = 'shared' AND json_extract(rules, '$.name') IN ('word', 'lingo')
            AND substr(marks, value, 1) IN ('G', 'Y')
        UNION ALL
        SELECT g.id, 0, 1, substr(secret, 1, 1), 'G' FROM games g JOIN puzzles p ON p.id = puzzle_id
        WHERE json_extract(rules, '$.name') = 'lingo'),
    -- The first turn to get each place right, and the first to show each copy of each letter.
    discoveries AS MATERIALIZED (
        SELECT game_id, min(turn) AS turn FROM shown WHERE mark = 'G' GROUP BY game_id, place
        UNION ALL
        SELECT game_id, min(turn) FROM (
            SELECT *, row_number() OVER (PARTITION BY game_id, turn, letter) AS copy FROM shown)
        GROUP BY game_id, letter, copy)
"""


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def query(path, sql, *values):
    with connect(path) as db:
        return db.execute(sql, values).fetchall()


def dump(path):
    with connect(path) as db:
        return list(db.iterdump())


@contextmanager
def locked(path):
    """Hold the write lock, as another program in the middle of a write would."""
    with connect(path) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def faults_in(path):
    """Return each broken rule with the rows that break it. A valid database has none."""
    with connect(path) as db:
        db.execute("BEGIN")
        damage = [row for row in db.execute("PRAGMA integrity_check") if row != ("ok",)]
        return {"integrity": damage} if damage else broken_rules(db)


def _ban_checker(db):
    """A ban is stored as a keyed hash. One that has been lifted leaves no trace to allow for."""

    def as_bytes(stored):
        # A snapshot of PostgreSQL holds bytes as text, such as \x1f.
        return bytes.fromhex(stored[2:]) if isinstance(stored, str) else stored

    keys = [as_bytes(key) for (key,) in db.execute("SELECT key FROM tombstone_key")]
    hashes = {as_bytes(stored) for (stored,) in db.execute("SELECT hash FROM bans")}

    def is_banned(server_id, player_id):
        text = f"{player_id}:banned from {server_id}".encode()
        return any(hmac.digest(key, text, "sha256") in hashes for key in keys)

    return is_banned


def broken_rules(db):
    db.create_function("is_banned", 2, _ban_checker(db))
    found = {rule: db.execute(_PLAYED + sql).fetchall() for rule, sql in RULES.items()}
    found["foreign keys"] = db.execute("PRAGMA foreign_key_check").fetchall()
    return {rule: rows for rule, rows in found.items() if rows}
