"""The bot makes no call that its permissions rule out, and pauses after a refusal."""

import discord
import pytest

from bot.chat.delivery.pauses import Pauses
from bot.chat.delivery.permissions import Ability, missing_permissions

RESULT = "Wordle 1,657 1/6\n🟩🟩🟩🟩🟩"
POSTS = r"/channels/\d+/messages"


def denying(world, *names):
    return {world.guilds[0].me: discord.PermissionOverwrite(**dict.fromkeys(names, False))}


async def mention(world, player):
    return await player.say(f"<@{world.bot.user.id}> {RESULT}")


async def test_no_reply_is_tried_without_send_messages(world, ann):
    muted = world.new_channel(overwrites=denying(world, "send_messages"))
    assert await mention(world, ann.at(muted)) is None
    assert world.calls("POST", POSTS) == []
    assert "Ann" in await ann.slash("leaderboard", board="wordle")


async def test_each_refusal_doubles_the_pause_in_that_channel_alone(world, ann):
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 403, 50013, times=2)
    for expected_calls in (1, 2):
        for _ in range(3):
            assert await mention(world, ann) is None
        assert len(world.calls("POST", POSTS)) == expected_calls
        await world.wait(seconds=6)
    assert await mention(world, ann) is None
    assert "Wordle 1,657" in await mention(world, ann.at(world.new_channel()))
    await world.wait(seconds=6)
    assert "Wordle 1,657" in await mention(world, ann)


async def test_the_oldest_pause_is_forgotten_at_the_limit(world, ann, monkeypatch):
    monkeypatch.setattr(world.bot.sender, "pauses", Pauses(world.bot.services.now, most=1))
    for channel in (world.channel, world.new_channel()):
        world.refuse("POST", f"/channels/{channel.id}/messages", 403, 50013)
        assert await mention(world, ann.at(channel)) is None
    assert "Wordle 1,657" in await mention(world, ann)


@pytest.mark.parametrize(
    ("private", "locked", "missing"),
    [(False, False, []), (True, False, ["Manage Threads"]), (False, True, ["Manage Threads"])],
)
async def test_a_locked_or_private_thread_needs_manage_threads(world, private, locked, missing):
    thread = world.bot.get_channel((await world.new_thread()).id)
    thread.me, thread.locked = None, locked
    if private:
        thread._type = discord.ChannelType.private_thread
    held = discord.Permissions(view_channel=True, send_messages_in_threads=True)
    assert missing_permissions(thread, Ability.POST, held) == missing


async def test_the_chat_of_a_voice_channel_needs_connect(world):
    voice = world.guilds[0].create_voice_channel("voice")
    await world.wait(seconds=1)
    held = discord.Permissions(view_channel=True, send_messages=True)
    assert missing_permissions(world.bot.get_channel(voice.id), Ability.POST, held) == ["Connect"]


async def test_no_recap_is_tried_once_send_messages_is_taken_away(world, ann, admin):
    await admin.slash("server settings", recap_channel=world.channel)
    world.draw("crane")
    await ann.daily("crane")
    muted = world.new_channel(overwrites=denying(world, "send_messages"))
    backend = world.env.backend
    backend.set_overwrite(world.channel.id, backend.get_channel(muted.id).overwrites[0])
    before = world.calls("POST", POSTS)
    await world.wait(days=1, hours=10)
    assert world.calls("POST", POSTS) == before


async def test_nothing_is_tried_in_a_hidden_channel_or_its_thread(world):
    thread = world.bot.get_channel((await world.new_thread()).id)
    held = discord.Permissions(send_messages=True)
    assert missing_permissions(thread.parent, Ability.POST, held) == ["View Channel"]
    thread.parent_id = 1
    assert missing_permissions(thread, Ability.POST) == ["View Channel"]


async def test_a_change_of_access_ends_a_pause_at_once(world, ann):
    role = world.guilds[0].create_role("Muted")
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 403, 50013)
    assert await mention(world, ann) is None
    world.env.backend.delete_role(world.guilds[0].id, role.id)
    await world.env.settle()
    assert "Wordle 1,657" in await mention(world, ann)
