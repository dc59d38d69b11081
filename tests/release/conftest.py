import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.harness.store import SqliteStore
from tests.release.record import muted_channel

FOLDER = Path(__file__).parent / "9ca2af0"


@pytest.fixture
async def old(world, tmp_path, request):
    """Today's bot, started on the release's database a minute after `record.play_story` ended.

    The server, the players and the messages are put back first, under the ids that they had.
    In a run on PostgreSQL, the database is first moved there as `wordcode copy` does it.
    """
    saved = json.loads((FOLDER / "discord.json").read_text("utf-8"))
    await world.wait(minutes=1)  # With the wait below, new ids come after all the recorded ones.
    await world.wait_until(datetime.fromisoformat(saved["now"]) + timedelta(minutes=1))

    server = world.restore_server(saved["server"])
    world.next_id(saved["channel"])
    channel = world.new_channel(server)
    world.next_id(saved["muted_channel"])
    muted = muted_channel(world, server)
    players = {}
    for name, ids in saved["players"].items():
        player = world.player(name, channel, id=ids["id"], manage_guild=name == "Ann")
        world.next_id(ids["dm"])
        assert player.dm.channel.id == ids["dm"]
        players[name.lower()] = player
    for message in saved["messages"]:
        world.restore_message(**message)

    world.store = SqliteStore(tmp_path / "released.db")
    with closing(sqlite3.connect(world.store.path)) as db:
        db.executescript((FOLDER / "database.sql").read_text("utf-8"))
    if request.config.getoption("postgres"):
        world.store = request.getfixturevalue("copied_to_postgres")(world.store.path)
    await world.restart()
    return SimpleNamespace(channel=channel, muted=muted, forms=saved["forms"], **players)
