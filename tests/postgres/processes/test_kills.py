"""Kill each process at random moments under load. KILLS and SEED change the run."""

import asyncio
import os
import random

from tests.postgres.processes.deployment import PATIENCE
from tests.process.crowd import Crowd

KILLS = int(os.environ.get("KILLS", 100))
SEED = int(os.environ.get("SEED", 1))
CHANNELS = 6


async def test_no_answered_guess_is_lost_or_doubled(bot, discord):
    """The same players sit in both servers, so a killed process may hold rows the other needs."""
    pairs = [[discord.user("Ann"), discord.user("Bob")] for _ in range(CHANNELS)]
    guilds = [discord.guild(shard=shard) for shard in (0, 1)]
    crowds = [
        Crowd({guild.channel(): pair for pair in pairs}, SEED, bot.secret_of) for guild in guilds
    ]
    both_are_up, in_flight = asyncio.Barrier(2), []

    async def kill_repeatedly(process, crowd, chance):
        for _ in range(KILLS // 2):
            await process.start(seconds=PATIENCE)
            await both_are_up.wait()
            before = crowd.unanswered
            await crowd.play_until_killed(process, chance, most=40)
            in_flight.append(crowd.unanswered - before)
            crowd.check(bot.query)

    async with asyncio.TaskGroup() as group:
        for shard, (process, crowd) in enumerate(zip(bot.pair, crowds, strict=True)):
            group.create_task(kill_repeatedly(process, crowd, random.Random(f"{SEED} {shard}")))

    await bot.start()
    for crowd in crowds:
        async with crowd.playing():
            await crowd.answers(20)
        assert crowd.times_told("database") == crowd.times_told("went wrong") == 0
    assert bot.broken_rules() == {}
    stored = sum(crowd.check(bot.query) for crowd in crowds)
    interrupting = sum(map(bool, in_flight))
    assert interrupting > len(in_flight) / 2
    print(
        f"{len(in_flight)} kills, {interrupting} of them with guesses in flight: "
        f"{sum(crowd.sent.total() for crowd in crowds)} guesses sent, {stored} stored, "
        f"{sum(len(crowd.answered) for crowd in crowds)} answered with a board, "
        f"{sum(len(crowd.scored) for crowd in crowds)} wins seen"
    )
