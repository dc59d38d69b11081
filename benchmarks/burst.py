"""Measure how a game channel absorbs 12 guesses in a second, under 5 messages in 5 seconds.

Usage: python -m benchmarks.burst

It exits with code 1 unless every burst meets the targets below and causes no 429.
"""

import asyncio
import sys
import time
from tempfile import TemporaryDirectory
from typing import NamedTuple

import wordlists
from tests.loopback import BotProcess, Discord
from tests.process.probes import rows_on

MOST_SECONDS, MOST_MESSAGES = 2, 4
# These words are accepted but are never secrets, so no burst ends early with a win.
GUESSES = sorted(wordlists.guesses(4) - set(wordlists.secrets(4)))[::300][:12]
WITH_MISTAKES = [
    typed for at in range(0, 12, 3) for typed in (*GUESSES[at : at + 3], GUESSES[at], "aeio")
]
QUIET = 3
"""Seconds to wait before a burst, and afterwards for any late message."""


class Burst(NamedTuple):
    name: str
    typed: list[str]
    seconds: float
    quiet_before: float = QUIET


BURSTS = (
    Burst("Evenly spread", GUESSES, 1),
    Burst("All at once", GUESSES, 0),
    Burst("With 4 repeats and 4 typos", WITH_MISTAKES, 1),
    Burst("Just after the round's first board", GUESSES, 1, quiet_before=0),
)


async def measure(discord: Discord, burst: Burst) -> bool:
    """Play one burst in a new channel, print its figures, and return whether they are good."""
    channel, owner = discord.guild().channel(), discord.user("Owner")
    channel.guild.permit(owner, manage_guild=True)
    await owner.slash(channel, "server channel", game=True, length=4, guesses=len(GUESSES))
    await channel.message()
    await asyncio.sleep(burst.quiet_before)
    discord.calls.clear()

    began, gap = time.perf_counter(), burst.seconds / len(burst.typed)
    for place, word in enumerate(burst.typed):
        await asyncio.sleep(began + place * gap - time.perf_counter())
        discord.user(f"Player {place}").say(channel, word)
    await discord.until(lambda: any(rows_on(each) == GUESSES for each in channel.history()))
    seconds = time.perf_counter() - began

    await asyncio.sleep(QUIET)
    boards = [rows_on(each) for each in channel.history() if each.embeds]
    sent = sum(call.route == f"POST /channels/{channel.id}/messages" for call in discord.calls)
    limited = sum(call.status == 429 for call in discord.calls)
    print(f"{burst.name}: {seconds:.2f} s, messages {sent}, 429s {limited}, boards {len(boards)}")
    return seconds <= MOST_SECONDS and sent <= MOST_MESSAGES and not limited and boards == [GUESSES]


async def main() -> bool:
    # Avoid the system's temporary folder. It may be held in memory, where a sync costs nothing.
    with TemporaryDirectory(dir=".", prefix=".load-") as folder:
        async with (
            Discord(message_content=True, limit_messages=True) as discord,
            BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"}),
        ):
            discord.patience = 20
            results = [await measure(discord, burst) for burst in BURSTS]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
