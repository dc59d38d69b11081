"""Kill the bot at random moments under load. For a longer run: KILLS=100 pytest -s <this file>."""

import os
import random
from functools import partial

from tests.process.crowd import Crowd
from tests.process.probes import secret_of, unstarted_bot
from tests.storage.audit import faults_in, query

KILLS = int(os.environ.get("KILLS", 3))
SEED = int(os.environ.get("SEED", 1))
CHANNELS = 10


async def test_no_answered_guess_is_lost_or_doubled(tmp_path):
    chance = random.Random(SEED)
    async with unstarted_bot(tmp_path) as bot:
        guild, user = bot.discord.guild(), bot.discord.user
        tables = {guild.channel(): [user("Ann"), user("Bob")] for _ in range(CHANNELS)}
        crowd = Crowd(tables, SEED, partial(secret_of, bot))
        await bot.start()
        for _ in range(KILLS):
            await crowd.play_until_killed(bot, chance)
            # The bot must open the file before the test does, so that it does the recovery.
            await bot.start()

            stored = crowd.check(partial(query, bot.database))
            assert faults_in(bot.database) == {}
    assert " ERROR " not in bot.log
    print(
        f"{KILLS} kills: {crowd.sent.total()} guesses sent, {stored} stored, "
        f"{len(crowd.answered)} answered with a board, {len(crowd.scored)} wins seen"
    )
