"""Send 10,000 reminders that are due at once, while a bystander keeps guessing.

Usage: python -m benchmarks.reminders [COUNT]

Half of the players have never had a DM, which costs a second call. The exit code is 1 unless each
gets exactly one reminder, no second holds over 50 calls, and every guess takes under 250 ms.
"""

import asyncio
import sys
import time
from bisect import bisect_left
from collections import Counter
from tempfile import TemporaryDirectory

from benchmarks.deployment import MISSES
from bot.storage.backends.sqlite.database import open_database
from tests.loopback import BotProcess, Discord, Player
from tests.storage.audit import connect

MOST_CALLS_A_SECOND, GUESS_TARGET = 50, 0.25


async def store_reminders(bot: BotProcess, players: list[Player]) -> None:
    async with open_database(bot.database):
        pass
    now = time.time()
    with connect(bot.database) as db:
        db.execute("BEGIN")
        for place, player in enumerate(players):
            db.execute("INSERT INTO players (id, name) VALUES (?, 'Player')", (player.id,))
            db.execute(
                "INSERT INTO reminders VALUES (?1, ?2, ?3, ?3, 0, NULL)",
                (player.id, time.gmtime(now).tm_hour, now),
            )
            if place % 2:
                sql = "INSERT INTO channels (id, player_id) VALUES (?, ?)"
                db.execute(sql, (player.dms.id, player.id))
        db.commit()


async def time_guesses(discord: Discord, seconds: list[float]) -> None:
    channel, player = discord.guild().channel(), discord.user("Bystander")
    while True:
        await player.slash(channel, "play", guesses=6)
        for word in MISSES[:6]:
            await asyncio.sleep(0.5)
            began = time.perf_counter()
            await player.slash(channel, "guess", word=word)
            seconds.append(time.perf_counter() - began)


async def main(count: int) -> bool:
    with TemporaryDirectory(dir=".", prefix=".load-") as folder:
        async with Discord(limit_requests=True) as discord:
            players = [discord.user(f"Player {number}") for number in range(count)]
            routes = {f"POST /channels/{each.dms.id}/messages" for each in players}
            bot = BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"})
            await store_reminders(bot, players)
            guesses: list[float] = []
            async with bot:
                guessing = asyncio.create_task(time_guesses(discord, guesses))
                async with asyncio.timeout(60 + count / 5):
                    while sum(call.route in routes for call in discord.calls) < count:
                        await asyncio.sleep(5)
                guessing.cancel()
    sent = Counter(call.route for call in discord.calls if call.route in routes)
    times = [call.at for call in discord.calls if not call.path.startswith("/interactions")]
    peak = max(bisect_left(times, at + 1) - place for place, at in enumerate(times))
    print(f"{len(sent):,} players reminded in {times[-1] - times[0]:.0f} s")
    print(f"Most reminders to one player: {max(sent.values())}. Most calls in a second: {peak}")
    print(f"Slowest of {len(guesses):,} guesses: {max(guesses) * 1000:.0f} ms")
    once_each = len(sent) == sent.total() == count
    return once_each and peak <= MOST_CALLS_A_SECOND and max(guesses) < GUESS_TARGET


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10_000)) else 1)
