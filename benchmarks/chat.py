"""Measure what ordinary chat costs a bot that has Message Content. This needs Linux.

Usage: python -m benchmarks.chat [SERVERS] [MESSAGES]
"""

import asyncio
import os
import random
import re
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Channel, Discord

CHANNELS_A_SERVER, SPEAKERS, A_BATCH = 20, 5000, 100
CHAT = (
    "lol",
    "nice",
    "good morning everyone",
    "has anyone seen the new episode yet?",
    "I will be about ten minutes late, so start without me and I will catch up when I get home",
)


@asynccontextmanager
async def bot_in(servers: int) -> AsyncIterator[BotProcess]:
    with TemporaryDirectory(dir=".", prefix=".load-") as folder:
        async with Discord(message_content=True, keep=1000) as discord:
            discord.patience = 120
            for _ in range(servers):
                guild = discord.guild()
                for number in range(CHANNELS_A_SERVER - len(guild.channels)):
                    guild.channel(f"room-{number}")
            async with BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"}) as bot:
                await until_idle(bot)
                yield bot


def cpu_seconds(bot: BotProcess) -> float:
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def kibibytes(bot: BotProcess) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{bot.pid}/status").read_text())[0])


async def until_idle(bot: BotProcess) -> None:
    before = -1.0
    while (now := cpu_seconds(bot)) - before > 0.015:
        before = now
        await asyncio.sleep(1)


async def chat(bot: BotProcess, channels: Sequence[Channel]) -> float:
    """Send a message to each of these channels, and return the bot's CPU seconds for each."""
    discord, chance, before = bot.discord, random.Random(1), cpu_seconds(bot)
    speakers = [discord.user(f"Member {number}") for number in range(SPEAKERS)]
    for count, channel in enumerate(channels, 1):
        chance.choice(speakers).say(channel, chance.choice(CHAT))
        if count % A_BATCH == 0:
            await asyncio.sleep(0.05)
    await until_idle(bot)
    return (cpu_seconds(bot) - before) / len(channels)


async def measure(servers: int, messages: int) -> int:
    """Print the CPU for each message, and return the memory at the end."""
    async with bot_in(servers) as bot:
        guilds, chance = bot.discord.guilds, random.Random(1)
        bot.discord.calls.clear()
        first = await chat(bot, [guild.channels[1] for guild in guilds])
        places = [chance.choice(chance.choice(guilds).channels) for _ in range(messages)]
        later = await chat(bot, places)
        if servers > 1:
            print(f"CPU for a server's first message: {first * 1e3:.2f} ms")
            print(f"CPU for each of {messages:,} later messages: {later * 1e3:.2f} ms")
            print(f"Calls to Discord: {len(bot.discord.calls)}")
        return kibibytes(bot)


async def main(servers: int = 2000, messages: int = 40_000) -> None:
    alone, among_many = await measure(1, messages), await measure(servers, messages)
    print(
        f"Memory: {alone / 1024:.0f} MiB in one server, {among_many / 1024:.0f} MiB in {servers:,}"
    )
    print(f"Memory for each server: {(among_many - alone) / (servers - 1):.0f} KiB")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
