"""The servers that the real process joins, leaves and refuses, and what its log says of them."""

import re
from datetime import UTC, datetime

from tests.process.probes import free_port, metric_value, unstarted_bot


async def test_wordcode_servers_keeps_the_bot_to_the_servers_named(tmp_path):
    async with unstarted_bot(tmp_path) as bot:
        discord = bot.discord
        discord.installs.setdefault("1", {})
        ann, listed, unlisted = discord.user("Ann"), discord.guild(), discord.guild()
        invited, stranger = discord.guild(has_bot=False), discord.guild(has_bot=False)
        home, elsewhere, visited = listed.channel(), unlisted.channel(), stranger.channel()
        bot.env["WORDCODE_SERVERS"] = f"{listed.id}, {invited.id}"
        await bot.start()
        await discord.until(lambda: f"names server {invited.id}, which the bot is not" in bot.log)

        for place in (elsewhere, elsewhere, visited):
            answer = await ann.slash(place, "daily")
            assert answer.ephemeral and "not one of them" in answer.text
        ann.say(elsewhere, f"{discord.bot.mention} crane")
        # This is how a server can come back from an outage.
        unlisted.add_bot()
        for place in (home, ann.dms, discord.group_dm(ann)):
            assert "guesses left" in (await ann.slash(place, "daily")).text

        stranger.add_bot()
        await discord.until(lambda: f"Server {stranger.id} removed the bot" in bot.log)
        invited.add_bot()
        await invited.system_channel.message("Hello")
        assert unlisted.has_bot and invited.has_bot and not stranger.has_bot
        assert not any(each.system_channel.history() for each in (stranger, unlisted))
        assert [each.author for each in elsewhere.history()] == [ann]
    assert bot.log.count(f"Server {unlisted.id} is not in WORDCODE_SERVERS") == 1
    assert f"Server {invited.id} added the bot" in bot.log and "Message Content is off" in bot.log
    assert " ERROR " not in bot.log


async def test_a_player_s_reference_finds_the_entry_in_the_log(tmp_path):
    command = ("tests.process.patched_entry_points:with_a_bug_in_marking", "run")
    env = {"WORDCODE_METRICS_PORT": free_port()}
    async with unstarted_bot(tmp_path, env=env, command=command) as bot:
        discord = bot.discord
        discord.message_content = True
        ann, channel = discord.user("Ann"), discord.guild().channel()
        await bot.start()
        await ann.slash(channel, "play")
        (reference,) = re.findall(
            r"`(\w{6})`", (await ann.slash(channel, "guess", word="cwms")).text
        )
        entry = f"KeyError [server {channel.guild.id}, channel {channel.id}, reference {reference}]"
        await discord.until(lambda: entry in bot.log)
        assert await metric_value(bot, "wordcode_errors_total", cause="bug") == 1
    assert bot.log.count("Message Content is on") == 1 and "Content is off" not in bot.log
    assert "cwms" not in bot.log.lower() and discord.token not in bot.log


async def test_where_the_bot_is_absent_it_offers_only_what_works(tmp_path):
    async with unstarted_bot(tmp_path) as bot:
        discord = bot.discord
        discord.installs.setdefault("1", {})
        ann, guild = discord.user("Ann"), discord.guild(has_bot=False)
        channel = guild.channel()
        await bot.start()
        for place in (channel, discord.group_dm(ann)):
            assert "press `Guess` or use </guess:" in (await ann.slash(place, "daily")).text
            page = (await ann.slash(place, "help")).text
            assert "can't play words that are typed" in page and "</play:" not in page

        guild.has_commands_only = True
        answer = await ann.slash(channel, "daily")
        assert answer.ephemeral and f"guild_id={guild.id}" in answer.text
        assert "scope=bot" in answer.text
        question = await ann.slash(channel, "privacy delete")
        assert "is deleted" in (await ann.press(question, "Delete")).text
        guild.add_bot()
        assert "mention me" in (await ann.slash(guild.channel(), "play")).text


async def test_a_server_that_added_the_bot_before_it_started_is_greeted_once(tmp_path):
    async with unstarted_bot(tmp_path) as bot:
        discord = bot.discord
        old, used, new, newer = (discord.guild() for _ in range(4))
        new.bot_joined_at = datetime.now(UTC).isoformat()
        await bot.start()
        await new.system_channel.message("Hello")
        await discord.user("Ann").slash(used.channel(), "play")

        used.bot_joined_at = newer.bot_joined_at = new.bot_joined_at
        await bot.restart()
        await newer.system_channel.message("Hello")
        assert [len(each.system_channel.history()) for each in (old, used, new)] == [0, 0, 1]
