"""Fill a database with a million finished games, a tenth of them in one busy server."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from bot.game.rules import Rules
from bot.storage.backends.sqlite.schema import migrate
from bot.storage.queries.puzzles import encode

GAMES = 1_000_000
PLAYERS = 2_000
"""The number of players in the busy server. The whole database has twenty times as many."""

# One game in every `one_in` is in the busy server. The player `regular` takes part in all of those,
# each time with one other player.
_FILL = """
CREATE TEMP TABLE past AS
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < :games)
    SELECT n, :now - (:games - n) * 30.0 AS at,
        iif(n % :one_in, 1 + n % 997, :server) AS server,
        iif(n % :one_in, 1 + n % 997,
            (SELECT id FROM busy WHERE place = n / :one_in % :channels)) AS channel,
        iif(n % :one_in, :players + 1 + n % (19 * :players), 1 + n / :one_in % :players) AS finder,
        iif(n % :one_in, :players + 1 + (n + 7) % (19 * :players), :regular) AS other
    FROM counted WHERE n <= :games;
INSERT INTO servers (id) SELECT DISTINCT server FROM past;
INSERT INTO channels (id, server_id) SELECT DISTINCT channel, server FROM past;
INSERT INTO players (id, name) SELECT id, 'Player ' || id
    FROM (SELECT finder AS id FROM past UNION SELECT other FROM past);
INSERT INTO members (server_id, player_id, name)
    SELECT DISTINCT server, finder, 'Player ' || finder FROM past;
INSERT INTO puzzles (id, rules, secret, channel_id) SELECT n, :rules, 'rain', channel FROM past;
INSERT INTO games (id, puzzle_id, mode, hard, status, player_id, channel_id, started_at, ended_at)
    SELECT n, n, 'shared', 0, 'won', finder, channel, at - 20, at FROM past;
INSERT INTO boards SELECT n, 5, n, channel FROM past;
INSERT INTO guesses
    SELECT n, column1, column2, column3, iif(column1 % 2, other, finder), at FROM past, (VALUES
        (1, 'bolt', 'BBBB'), (2, 'area', 'YYBB'), (3, 'rail', 'GGGB'), (4, 'rain', 'GGGG'));
INSERT INTO results (player_id, variant, won_in, game_id, points, serial, daily)
    SELECT finder, 'word', 4, n, 9, n, NULL FROM past;
INSERT INTO results (player_id, variant, won_in, game_id, points, serial, daily)
    SELECT other, 'word', 0, n, 0, n, NULL FROM past;
INSERT INTO credits SELECT server, 'games', finder, at, n, 4, 9 FROM past;
INSERT INTO credits SELECT server, 'games', other, at, n, 0, 0 FROM past
"""


def fill(
    path: Path,
    server_id: int,
    channel_ids: Sequence[int],
    regular_id: int,
    games: int = GAMES,
    one_in: int = 10,
) -> None:
    values = {
        "games": games,
        "one_in": one_in,
        "players": PLAYERS,
        "now": time.time(),
        "server": server_id,
        "channels": len(channel_ids),
        "regular": regular_id,
        "rules": encode(Rules()),
    }
    with closing(sqlite3.connect(path)) as db:
        migrate(db)
        db.execute("PRAGMA cache_size = -1000000")
        db.execute("CREATE TEMP TABLE busy (place INTEGER PRIMARY KEY, id)")
        db.executemany("INSERT INTO busy VALUES (?, ?)", enumerate(channel_ids))
        for statement in _FILL.split(";"):
            db.execute(statement, values)
        db.commit()
