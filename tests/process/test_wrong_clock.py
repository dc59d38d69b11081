"""The real process learns the time from the Date header of Discord's replies."""

import asyncio
import json

from tests.loopback import BotProcess, Discord
from tests.process.probes import TIMEOUT, free_port, http_get
from tests.storage.audit import dump, query


def set_clock(bot, days_ahead):
    (bot.directory / "draft").write_text(str(days_ahead))
    (bot.directory / "draft").replace(bot.directory / "days ahead")


async def test_a_bot_that_starts_a_year_ahead_says_so_and_waits(tmp_path):
    env = {"WORDCODE_LETTER_TILES": "false", "WORDCODE_METRICS_PORT": free_port()}
    command = ("tests.process.patched_entry_points:with_a_settable_clock", "run")
    async with Discord() as discord:
        discord.patience = TIMEOUT
        channel, ann = discord.guild().channel(), discord.user("Ann")
        bot = BotProcess(discord, tmp_path, env=env, command=command)
        set_clock(bot, 365)
        async with bot:
            before = dump(bot.database)
            await discord.until(lambda: "clock is wrong: it is 36" in bot.log)
            assert "My clock is wrong" in (await ann.slash(channel, "daily")).text
            status, health = await http_get(bot, "/healthz")
            assert (status, json.loads(health)["clock"]) == (503, False)
            assert dump(bot.database) == before

            set_clock(bot, 0)
            await discord.until(lambda: "The clock is right again" in bot.log)
            assert "Guess" in (await ann.slash(channel, "daily")).message.buttons
            assert "clock" not in json.loads((await http_get(bot, "/healthz"))[1])
            # The work that follows a connection is done now.
            async with asyncio.timeout(TIMEOUT):
                while not query(bot.database, "SELECT id FROM application"):
                    await asyncio.sleep(0.05)

            set_clock(bot, -1)
            assert "My clock is wrong" in (await ann.slash(channel, "daily")).text
            await discord.until(lambda: "behind Discord's" in bot.log)
    assert "Traceback" not in bot.log and " WARNING " not in bot.log
