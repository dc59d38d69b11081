"""What the real process does when something goes wrong and nobody is watching."""

import asyncio
import json
import math

import pytest

from tests.loopback import BotExited, BotProcess
from tests.process.probes import MISSES, free_port, http_get, rows_on, unstarted_bot
from tests.storage.audit import query


@pytest.fixture
async def bot(tmp_path):
    async with unstarted_bot(tmp_path, env={"WORDCODE_METRICS_PORT": free_port()}) as bot:
        yield bot
    assert "Traceback" not in bot.log and "Unclosed" not in bot.log


async def test_a_second_bot_on_the_same_file_is_refused_in_one_line(bot, discord, channel, ann):
    await bot.start()
    await ann.slash(channel, "play")
    code, output = await BotProcess(discord, bot.directory).run()
    (line,) = output.splitlines()
    assert code == 1 and "WORDCODE_DATABASE" in line and "another bot is already running" in line
    assert rows_on(await ann.slash(channel, "guess", word=MISSES[0])) == [MISSES[0]]


@pytest.mark.parametrize("route", ["GET /users/@me", "GET /gateway/bot"])
async def test_the_bot_waits_for_an_outage_at_start_to_end(bot, discord, channel, ann, route):
    discord.faults.fail(route, 503, times=math.inf)
    starting = asyncio.create_task(bot.start())
    await discord.until(lambda: "Discord cannot be reached" in bot.log)
    assert (await http_get(bot, "/healthz"))[0] == 503
    discord.faults.clear()
    await starting
    assert "Guess" in (await ann.slash(channel, "play")).message.buttons
    assert len(discord.gateway.identifies) == 1


async def test_a_bot_with_few_logins_left_waits_and_can_be_stopped(bot, discord):
    discord.gateway.logins_left = 100
    starting = asyncio.create_task(bot.start())
    await discord.until(lambda: "only 100 more logins" in bot.log)
    assert await bot.terminate() == 0
    with pytest.raises(BotExited):
        await starting
    assert not discord.gateway.identifies


async def test_a_damaged_page_fails_the_health_check_and_the_log_says_to_restore(
    bot, discord, channel, ann
):
    await bot.start()
    await ann.slash(channel, "play")
    await bot.terminate()
    ((page, size),) = query(
        bot.database,
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'guesses'",
    )
    with bot.database.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)

    await bot.start()
    for word in MISSES[:2]:
        assert "not saved" in (await ann.slash(channel, "guess", word=word)).text
    status, text = await http_get(bot, "/healthz")
    assert status == 503 and not json.loads(text)["database"]
    assert bot.log.count("wordcode restore") == 1
