"""Background work: following which servers have the bot, and deleting what has expired."""

import asyncio

import pytest

from bot.chat.feature import Feature, listens
from bot.services import upkeep
from bot.storage.coordination import Shards


@pytest.fixture
async def server_id(world, ann):
    """A second server, on whose leaderboard Ann has a win."""
    channel = await world.new_server()
    await ann.at(channel).play("rain", "rain")
    return world.guild_of(channel)


async def test_a_removal_while_the_bot_was_down_is_noticed_at_start(world, server_id):
    with world.bot_offline():
        await world.remove_bot(server_id)
    await world.restart()
    await world.wait(days=29)
    assert str(server_id) in world.stored_text()
    await world.wait(days=1)
    assert str(server_id) not in world.stored_text()


async def test_a_server_that_adds_the_bot_again_keeps_its_leaderboard(world, ann, server_id):
    await world.remove_bot(server_id)
    await world.wait(days=29)
    channel = await world.add_bot_again(server_id)
    await world.wait(days=2)
    assert "**Ann** · 12 points" in await ann.at(channel).slash("leaderboard", period="all")


async def test_a_return_while_the_bot_was_down_is_noticed_at_start(world, ann, server_id):
    await world.remove_bot(server_id)
    with world.bot_offline():
        channel = await world.add_bot_again(server_id)
    await world.restart()
    await world.wait(days=31)
    assert "**Ann** · 12 points" in await ann.at(channel).slash("leaderboard", period="all")


async def test_the_ids_of_handled_requests_are_kept_for_one_hour(world, ann):
    await ann.play("rain")
    await world.wait(minutes=59)
    await ann.guess("area")
    _, second = world.sql("SELECT id FROM events ORDER BY id")
    await world.wait(minutes=2)
    assert world.sql("SELECT id FROM events") == [second]


async def test_a_deleted_players_tries_are_forgotten_once_the_puzzles_have_closed(world, ann):
    await ann.daily()
    await ann.press(await ann.slash("privacy delete"), "Delete")
    expiring = "SELECT count(*) FROM tombstones WHERE expires_at IS NOT NULL"
    await world.wait(days=6)
    assert world.sql(expiring) == [(1,)]
    await world.wait(days=1)
    assert world.sql(expiring) == [(0,)]
    # The two records that stop this player's old results from being added again never expire.
    assert world.sql("SELECT count(*) FROM tombstones") == [(2,)]


def marked_as_left(world):
    return [each for (each,) in world.sql("SELECT id FROM servers WHERE left_at IS NOT NULL")]


async def test_a_guess_clears_a_wrong_mark_that_the_server_has_left(world, ann):
    await ann.play("rain", "area")
    world.store.change("UPDATE servers SET left_at = 1")
    await ann.guess("fern")
    assert marked_as_left(world) == []


async def test_a_quiet_server_that_has_the_bot_is_never_purged(world, ann):
    await ann.play("rain", "rain")
    world.store.change("UPDATE servers SET left_at = 1")
    await world.wait(days=31)
    assert "**Ann** · 12 points" in await ann.slash("leaderboard", period="all")


async def test_another_applications_database_has_no_server_marked(world, ann, server_id, caplog):
    await ann.play("rain")
    world.store.change("UPDATE application SET id = id + 1")
    await world.remove_bot(server_id)
    await world.restart()
    assert marked_as_left(world) == []
    assert "another Discord application" in caplog.text


async def test_an_older_database_is_claimed_only_by_a_bot_in_one_of_its_servers(
    world, ann, server_id
):
    world.store.change("DELETE FROM application")
    with world.bot_offline():
        await world.remove_bot(server_id)
    await world.restart()
    assert marked_as_left(world) == []

    await ann.play("rain")
    await world.restart()
    assert marked_as_left(world) == [server_id]


async def test_servers_on_other_shards_say_nothing_about_whose_database_it_is(world, server_id):
    world.store.change("DELETE FROM application")
    its_shard = (server_id >> 22) % 2
    write, application_id = world.bot.services.write, world.bot.application_id
    assert await write(upkeep.reconcile_servers, application_id, Shards(2, (1 - its_shard,)), [])
    assert not await write(upkeep.reconcile_servers, application_id, Shards(2, (its_shard,)), [])
    assert world.sql("SELECT id FROM application") == marked_as_left(world) == []


async def test_a_listener_does_not_outlive_the_bot(world):
    steps, release = [], asyncio.Event()

    class Slow(Feature):
        @listens()
        async def on_ready(self):
            steps.append("began")
            await release.wait()
            steps.append("used the database")

    cog = Slow(world.bot)
    running = asyncio.create_task(cog.on_ready())
    await asyncio.sleep(0)
    await world.bot.close()
    release.set()
    await asyncio.wait([running])
    await cog.on_ready()
    assert steps == ["began"]
