"""Ask the real bot for hints in every language, and report the slowest and its peak memory.

Usage: python -m benchmarks.languages

Each game gets a best-guess hint on its empty board and another after one guess. The exit code is 1
if a hint takes over a second, or the bot's memory passes 256 MiB. This needs Linux.
"""

import asyncio
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.game.rules import ALL_LENGTHS, LENGTHS
from tests.loopback import BotProcess, Discord
from wordlists.languages import language_codes
from wordlists.word_list import WordList

MOST_SECONDS, MOST_MIB = 1.0, 256


def peak_mib(bot: BotProcess) -> float:
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024


async def slowest_hint(discord: Discord, code: str, length: int) -> float:
    """Each game has a new player, so that nobody reaches the limit on questions."""
    channel, player = discord.guild().channel(), discord.user("Player")
    secrets = WordList(code).secrets(length)
    board, times = await player.slash(channel, "play", length=length, language=code), []
    for word in secrets[:2]:
        if "Guess" in board.message.buttons:
            offer = await player.slash(channel, "hint")
            began = time.perf_counter()
            await player.press(offer.message, "Best guess (assisted)")
            await channel.message("The best guess is", viewer=player)
            times.append(time.perf_counter() - began)
            board = await player.slash(channel, "guess", word=word)
    return max(times)


async def main() -> bool:
    with TemporaryDirectory(dir=".", prefix=".load-") as folder:
        began = time.perf_counter()
        async with Discord() as discord, BotProcess(discord, folder) as bot:
            print(f"Started in {time.perf_counter() - began:.2f} s, using {peak_mib(bot):.0f} MiB")
            slowest = 0.0
            for code in language_codes():
                lengths = ALL_LENGTHS if code == "en" else LENGTHS
                times = {each: await slowest_hint(discord, code, each) for each in lengths}
                slowest = max(slowest, *times.values())
                print(
                    code, *(f"{each}: {seconds:.2f} s" for each, seconds in times.items()), sep="  "
                )
            peak = peak_mib(bot)
    print(f"Slowest hint: {slowest:.2f} s. Peak memory: {peak:.0f} MiB")
    return slowest <= MOST_SECONDS and peak < MOST_MIB


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
