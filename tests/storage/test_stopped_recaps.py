"""The upgrade tells from a server's data whether it had stopped its recaps."""

import sqlite3
from contextlib import closing

import pytest

from bot.storage.backends.sqlite.schema import migrations

CARD = "INSERT INTO daily_cards (server_id, daily) VALUES (1, 9);"
CHAMPION = """INSERT INTO players (id, name) VALUES (2, 'Ann');
    INSERT INTO badges VALUES (2, 'champion', NULL, 0);
    INSERT INTO totals VALUES (1, 'games', 2, 12, 1, 1, 0);"""


@pytest.mark.parametrize(
    ("channel", "role", "recapped", "settled", "more", "stopped"),
    [
        pytest.param(None, None, 0, 0, "", False, id="never set up"),
        pytest.param(None, None, 8, 9, "", False, id="only ran /server settings"),
        pytest.param(None, 7, 8, 5, "", False, id="ran it again with a champion role"),
        pytest.param(None, 7, 8, 9, CHAMPION, False, id="had a champion by its role"),
        pytest.param(6, None, 8, 5, CARD, False, id="has a recap channel"),
        pytest.param(None, None, 8, 9, CARD, True, id="had a card"),
        pytest.param(None, None, 8, 5, "", True, id="had a recap after its last podium"),
        pytest.param(None, None, 8, 9, CHAMPION, True, id="had a podium"),
    ],
)
def test_only_traces_of_a_recap_channel_count(channel, role, recapped, settled, more, stopped):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript("".join(migrations()[:7]))
        db.execute(
            """INSERT INTO servers (id, recap_channel_id, champion_role_id, recapped,
               seasons_settled) VALUES (1, ?, ?, ?, ?)""",
            (channel, role, recapped, settled),
        )
        db.executescript(more + migrations()[7])
        assert db.execute("SELECT recap_stopped FROM servers").fetchall() == [(stopped,)]
