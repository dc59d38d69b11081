"""Wordle results that are posted while the bot is away."""

import pytest

from tests.cogs.test_wordle_results import board, result

pytestmark = pytest.mark.bot(read_messages=True)


@pytest.fixture(autouse=True)
async def results_channel(world, admin, cat):
    await cat.post(result())
    await world.wait(seconds=5)
    await admin.slash("server settings", results_channel=world.channel)
    await world.wait(seconds=5)


async def restart(world):
    """Discord announces each server to a bot that connects, but the simulator does not."""
    await world.restart()
    with world.env._bot_scope():
        world.bot.dispatch("guild_available", world.bot.guilds[0])
    await world.wait(seconds=1)


def history_calls(world):
    return len(world.calls("GET", f"/channels/{world.channel.id}/messages"))


async def test_they_are_recorded_at_the_next_start_and_not_read_again(world, ann, bob):
    with world.bot_offline():
        await ann.post(result())
    await restart(world)
    await world.wait(seconds=5)
    await bob.post(result())
    calls = history_calls(world)
    await restart(world)
    assert history_calls(world) == calls
    shown = await board(ann)
    assert "Ann" in shown and "Bob" in shown and "Cat" not in shown


async def test_a_deleted_players_result_does_not_come_back(world, ann):
    await ann.slash("settings", theme="text")
    with world.bot_offline():
        await ann.post(result())
    await world.wait(seconds=5)
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await restart(world)
    assert history_calls(world) == 1
    assert str(ann.id) not in world.stored_text()


async def test_only_the_newest_messages_are_read(world, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.chat.scores.missed_results.MAX_MESSAGES", 1)
    with world.bot_offline():
        await ann.post(result())
        await bob.post(result())
    await restart(world)
    shown = await board(ann)
    assert "Bob" in shown and "Ann" not in shown


async def test_a_refused_channel_holds_up_no_other_and_is_read_later(world, ann, bob, admin, cat):
    other = world.new_channel()
    await admin.slash("server settings", results_channel=other)
    await world.wait(seconds=5)
    with world.bot_offline():
        await ann.post(result())
        await bob.at(other).post(result())
    world.refuse("GET", f"/channels/{world.channel.id}/messages", 403, 50001)
    await restart(world)
    shown = await board(ann)
    assert "Bob" in shown and "Ann" not in shown
    await cat.post(result(1656))
    await world.wait(seconds=30)
    assert "Ann" in await board(ann)
