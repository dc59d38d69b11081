"""A recap, a ping or a reminder arrives exactly once, wherever in its sending the bot is killed."""

import pytest

from tests.process.probes import eventually, unstarted_bot
from tests.storage.audit import connect, query

pytestmark = pytest.mark.parametrize(
    ("arrived", "late"), [(False, False), (True, False), (False, True), (True, True)]
)


async def kill_while_sending(bot, held, still_due, late):
    """With `late`, the restart comes after Discord has forgotten the nonce."""
    await bot.discord.until(lambda: not held.times)
    await bot.kill()
    if late:
        bot.discord.nonces.clear()
        with connect(bot.database) as db:
            db.execute("UPDATE deliveries SET tried_at = tried_at - 600")
    assert query(bot.database, still_due)
    await bot.start()

    async def done():
        return not query(bot.database, still_due)

    await eventually(done)


async def test_a_recap(tmp_path, arrived, late):
    async with unstarted_bot(tmp_path) as bot:
        discord = bot.discord
        channel, ann = discord.guild().channel(), discord.user("Ann")
        await bot.start()
        await ann.slash(channel, "play")
        await bot.kill()
        with connect(bot.database) as db:
            db.execute(
                "UPDATE servers SET recap_channel_id = ?, recap_hour = 0, recapped = 0",
                (channel.id,),
            )
            # A recap needs a result from yesterday.
            db.execute(
                """INSERT INTO credits
                   SELECT server_id, 'wordle', player_id,
                       unixepoch('now', 'start of day', '-1 day'), 0, 3, 10 FROM members"""
            )
        held = discord.faults.hold(f"POST /channels/{channel.id}/messages", applied=arrived)
        await bot.start()
        await kill_while_sending(bot, held, "SELECT 1 FROM servers WHERE recapped = 0", late)
        assert sum("Recap of" in each.text for each in channel.history()) == 1


async def test_a_ping(tmp_path, arrived, late):
    async with unstarted_bot(tmp_path) as bot:
        discord = bot.discord
        channel, ann, bob = discord.guild().channel(), discord.user("Ann"), discord.user("Bob")
        await bot.start()
        await ann.slash(channel, "challenge", opponent=bob)
        await ann.dm("snow")
        await bob.press(await channel.message("you have a challenge"), "Accept")
        held = discord.faults.hold(f"POST /channels/{channel.id}/messages", applied=arrived)
        await bob.slash(channel, "guess", word="snow")
        await kill_while_sending(bot, held, "SELECT 1 FROM challenges WHERE ping_due", late)
        assert sum("has finished" in each.text for each in channel.history()) == 1


async def test_a_reminder(tmp_path, arrived, late):
    async with unstarted_bot(tmp_path) as bot:
        discord = bot.discord
        channel, ann = discord.guild().channel(), discord.user("Ann")
        await bot.start()
        await ann.slash(channel, "settings", reminder="9")
        await bot.kill()
        with connect(bot.database) as db:
            db.execute("UPDATE reminders SET due_at = unixepoch() - 1")
        held = discord.faults.hold("POST /channels/*/messages", applied=arrived)
        await bot.start()
        await kill_while_sending(bot, held, "SELECT 1 FROM reminders WHERE last_daily = 0", late)
        assert sum("is waiting for you" in each.text for each in ann.dms.history()) == 1
