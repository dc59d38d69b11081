"""Helpers that inspect a running bot from outside, through its database, metrics and messages."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.loopback import BotProcess, Discord
from tests.storage.audit import query

TIMEOUT = 20
"""The longest wait, in seconds. Only a failing test waits this long."""

# These words are valid guesses but never secrets, so guessing one never wins a game.
MISSES = ("agio", "brrr", "cwms", "dzos")


@asynccontextmanager
async def unstarted_bot(directory, *, env=None, **options):
    """Yield a bot that has not been started, for a test that cannot use the shared one."""
    async with Discord() as discord:
        discord.patience = TIMEOUT
        env = {"WORDCODE_LETTER_TILES": "false", **(env or {})}
        bot = BotProcess(discord, directory, env=env, **options)
        try:
            yield bot
        finally:
            await bot.kill()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def game_of(shown):
    """Return the id of the game that a board shows."""
    buttons = getattr(shown, "message", shown).buttons
    return int((buttons.get("Guess") or buttons["Share"])["custom_id"].split(":")[2])


def secret_of(bot, shown):
    sql = "SELECT secret FROM games JOIN puzzles p ON p.id = puzzle_id WHERE games.id = ?"
    return query(bot.database, sql, game_of(shown))[0][0]


def rows_on(shown):
    return [word.lower() for word in re.findall(r"[🟩🟨⬛]{3,} `(\w+)`", shown.text)]


def boards_in(channel):
    return [message for message in channel.history() if "My view" in message.buttons]


async def until_only_board(message):
    """Wait until the boards that this one replaces have been deleted."""
    channel = message.channel
    await channel.discord.until(lambda: boards_in(channel) == [message], f"only {message}")


async def http_get(bot, path):
    url = f"http://127.0.0.1:{bot.env['WORDCODE_METRICS_PORT']}{path}"
    async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(TIMEOUT)) as response:
        return response.status, await response.text()


async def metric_value(bot, name, **labels):
    _, text = await http_get(bot, "/metrics")
    lines = "\n".join(line for line in text.splitlines() if line.startswith(name))
    samples = (each for family in text_string_to_metric_families(lines) for each in family.samples)
    return sum(each.value for each in samples if labels.items() <= each.labels.items())


async def eventually(check):
    """Poll until `check` is true. Use it for changes that cause no call to Discord."""
    async with asyncio.timeout(TIMEOUT):
        while not await check():
            await asyncio.sleep(0.01)


async def wait_until_idle(bot):
    """Wait until the bot has finished handling every request sent so far."""

    async def done():
        return await metric_value(bot, "wordcode_commands_total") >= bot.discord.requests

    await eventually(done)
