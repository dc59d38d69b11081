import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from discord.utils import snowflake_time

from tests.harness.store import SqliteStore
from tests.release.releases import RELEASES, custom_ids, left_in_discord, read
from tests.release.story import muted_channel, new_player


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
async def old(release, world, tmp_path, request):
    """Today's bot, started on the release's database a minute after `story.play_story` ended.

    The servers, the players and the messages are put back first, under the ids that they had.
    In a run on PostgreSQL, the database is first moved there as `wordcode copy` does it.
    """
    saved = left_in_discord(release)
    # Ids follow the simulator's own clock, and new ones must come after all the recorded ones.
    newest = snowflake_time(max(message["id"] for message in saved["messages"]))
    while world.env.now() <= newest:
        await world.wait(minutes=1)
    await world.wait_until(datetime.fromisoformat(saved["now"]) + timedelta(minutes=1))

    server = world.restore_server(saved["server"])
    channel = restore_channel(world, server, saved["channel"])
    muted = restore_channel(world, server, saved["muted_channel"], is_muted=True)
    named = {"channel": channel, "muted": muted}
    named |= restore_players(world, channel, saved["players"])
    for more in saved.get("more_servers", []):
        server = world.restore_server(more["server"])
        channels = {
            name: restore_channel(world, server, id, is_muted=name in more.get("muted", []))
            for name, id in more["channels"].items()
        }
        named |= channels | restore_players(world, next(iter(channels.values())), more["players"])
    for message in saved["messages"]:
        world.restore_message(**message)

    world.store = SqliteStore(tmp_path / "released.db")
    with closing(sqlite3.connect(world.store.path)) as db:
        db.executescript(read(release, "database.sql"))
    if request.config.getoption("postgres"):
        world.store = request.getfixturevalue("copied_to_postgres")(world.store.path)
    await world.restart()
    sent = custom_ids(saved)
    named |= {"id": partial(complete_id, sent), "press": partial(press, sent)}
    return SimpleNamespace(forms=saved["forms"], **named)


def restore_channel(world, server, id, *, is_muted=False):
    world.next_id(id)
    return muted_channel(world, server) if is_muted else world.new_channel(server)


def restore_players(world, channel, saved):
    players = {}
    for name, ids in saved.items():
        player = new_player(world, name, channel, ids["id"])
        world.next_id(ids["dm"])
        assert player.dm.channel.id == ids["dm"]
        players[name.lower()] = player
    return players


def complete_id(sent, player, start):
    """Find the recorded custom id that begins so, among those that the player can see.

    Releases differ in the arguments that follow.
    """
    visible = sent & {each for seen in player.sees() for each in seen.custom_ids}
    (whole,) = [each for each in visible if f"{each}:".startswith(f"{start}:")]
    return whole


async def press(sent, player, start):
    return await player.press_id(complete_id(sent, player, start))
