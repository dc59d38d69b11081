"""What a test can learn of a running bot from outside it: its database, its figures, its health."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.loopback import BotProcess, Discord
from tests.storage.audit import query

PATIENCE = 20
"""Seconds. No test waits this long unless it is failing."""

# Accepted as guesses and too obscure to be drawn, so they never end a game.
MISSES = ("agio", "brrr", "cwms", "dzos")


@asynccontextmanager
async def own_bot(directory, *, env=None, **options):
    """A bot that has yet to start, for a story that cannot share one."""
    async with Discord() as discord:
        discord.patience = PATIENCE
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
    """The id of the game on a board."""
    buttons = getattr(shown, "message", shown).buttons
    return int((buttons.get("Guess") or buttons["Share"])["custom_id"].split(":")[2])


def secret_of(bot, shown):
    sql = "SELECT secret FROM games JOIN puzzles p ON p.id = puzzle_id WHERE games.id = ?"
    return query(bot.database, sql, game_of(shown))[0][0]


def rows_on(shown):
    return [word.lower() for word in re.findall(r"[🟩🟨⬛]{3,} `(\w+)`", shown.text)]


def boards_in(channel):
    return [message for message in channel.history() if "My view" in message.buttons]


async def get(bot, path):
    url = f"http://127.0.0.1:{bot.env['WORDCODE_METRICS_PORT']}{path}"
    async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(PATIENCE)) as response:
        return response.status, await response.text()


async def figure(bot, name, **labels):
    _, text = await get(bot, "/metrics")
    lines = "\n".join(line for line in text.splitlines() if line.startswith(name))
    samples = (each for family in text_string_to_metric_families(lines) for each in family.samples)
    return sum(each.value for each in samples if labels.items() <= each.labels.items())


async def eventually(check):
    """Poll for what no call to Discord announces."""
    async with asyncio.timeout(PATIENCE):
        while not await check():
            await asyncio.sleep(0.01)


async def idle(bot):
    """Wait until the bot has done all that it will do for every request so far."""

    async def done():
        return await figure(bot, "wordcode_commands_total") >= bot.discord.requests

    await eventually(done)
