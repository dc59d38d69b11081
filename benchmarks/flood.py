"""One server floods the bot, under Discord's limit of 50 requests a second, while others play.

Usage: python -m benchmarks.flood [SECONDS]

The exit code is 1 if there is a 429, or if the other servers' boards take a second or more at the
99th percentile.
"""

import asyncio
import random
import sys
import time
from bisect import bisect_left
from collections import Counter
from statistics import quantiles
from tempfile import TemporaryDirectory

import wordlists
from tests.loopback import BotProcess, Channel, Discord, Guild, Player

ACCOUNTS, FLOODED_CHANNELS = 30, 15
"""The flooded server has this many game channels, and as many ordinary ones."""
OTHER_SERVERS, GUESS_EVERY = 20, 4
TURNS, TARGET = 12, 1
# These words are accepted but are never secrets, so no round ends early with a win.
WORDS = sorted(wordlists.guesses(4) - set(wordlists.secrets(4)) - wordlists.slurs())


async def game_channel(guild: Guild) -> Channel:
    channel, owner = guild.channel(), guild.discord.user("Owner")
    guild.permit(owner, manage_guild=True)
    await owner.slash(channel, "server channel", game=True, length=4, guesses=TURNS)
    await channel.message()
    return channel


async def flood(account: Player, ordinary: Channel, game: Channel) -> None:
    chance = random.Random(account.id)
    await asyncio.sleep(chance.random())
    while True:
        account.say(ordinary, f"{account.discord.bot.mention} hello")
        account.say(game, chance.choice(WORDS))
        await asyncio.sleep(1)


async def play(channel: Channel, until: float, times: list[float]) -> None:
    """Time each word from when it is typed until a board shows it."""
    chance, discord = random.Random(channel.id), channel.discord
    await asyncio.sleep(chance.uniform(0, GUESS_EVERY))
    while True:
        for word in chance.sample(WORDS, TURNS):
            if (began := time.monotonic()) >= until:
                return
            typed = discord.user("Player").say(channel, word)
            board = await channel.message(word.upper(), after=typed)
            times.append(time.monotonic() - began)
            await asyncio.sleep(GUESS_EVERY * chance.uniform(0.5, 1.5))
        await channel.message(after=board)
        # A channel's boards are a second apart, with or without a flood.
        await asyncio.sleep(GUESS_EVERY * chance.uniform(0.5, 1.5))


def report(discord: Discord, flooded: Guild, times: list[float]) -> bool:
    counted = [call for call in discord.calls if call.path.startswith("/channels/")]
    in_flood = {str(channel.id) for channel in flooded.channels}
    ours = Counter(call.method for call in counted if call.path.split("/")[2] in in_flood)
    moments = [call.at for call in counted]
    peak = max(bisect_left(moments, at + 1) - place for place, at in enumerate(moments))
    limited = sum(call.status == 429 for call in discord.calls)
    cuts = quantiles(times, n=100, method="inclusive")
    print(f"Calls: {len(counted):,} in {moments[-1] - moments[0]:.0f} s, at most {peak} a second")
    print(f"For the flooded server: {ours.total():,} {dict(ours)}")
    print(f"429s: {limited}")
    print(
        f"{len(times)} boards in other servers: median {cuts[49] * 1e3:.0f} ms, "
        f"90th percentile {cuts[89] * 1e3:.0f} ms, 99th percentile {cuts[98] * 1e3:.0f} ms, "
        f"slowest {max(times) * 1e3:.0f} ms"
    )
    return not limited and cuts[98] < TARGET


async def main(seconds: int = 60) -> bool:
    # Avoid the system's temporary folder. It may be held in memory, where a sync costs nothing.
    with TemporaryDirectory(dir=".", prefix=".load-") as folder:
        async with (
            Discord(message_content=True, limit_messages=True, limit_requests=True) as discord,
            BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"}),
        ):
            discord.patience = 30
            flooded = discord.guild("Flooded")
            places = [
                (flooded.channel(), await game_channel(flooded)) for _ in range(FLOODED_CHANNELS)
            ]
            others = [await game_channel(discord.guild()) for _ in range(OTHER_SERVERS)]
            await asyncio.sleep(2)
            discord.calls.clear()

            times: list[float] = []
            async with asyncio.TaskGroup() as group:
                floods = [
                    group.create_task(flood(discord.user("Flooder"), *places[at % len(places)]))
                    for at in range(ACCOUNTS)
                ]
                until = time.monotonic() + seconds
                await asyncio.gather(*(play(channel, until, times) for channel in others))
                for task in floods:
                    task.cancel()
            return report(discord, flooded, times)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main(*map(int, sys.argv[1:]))) else 1)
