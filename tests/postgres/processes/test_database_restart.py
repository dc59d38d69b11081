"""PostgreSQL stops and starts again under two running processes."""

import asyncio
import time

import pytest

from tests.postgres.processes.deployment import (
    MISSES,
    PATIENCE,
    deploy,
    health_of,
    until_healthy,
)
from tests.postgres.processes.test_joining import until_waiting
from tests.postgres.server import PostgresServer
from tests.process.crowd import SAVED, UNSURE, Crowd
from tests.process.probes import game_of, rows_on

NOT_SAVED = "that move was not saved"
FIRST, SECOND = MISSES[:2]

both_ways = pytest.mark.parametrize("mode", ["fast", "immediate"])


@pytest.fixture
def server():
    with PostgresServer(durable=True) as started:
        yield started


@pytest.fixture
async def bot(server, tmp_path):
    async with deploy(tmp_path, server.new_database()) as deployment:
        yield deployment


async def stop(server, mode):
    """This and `start` use a thread, so that Discord goes on answering meanwhile."""
    await asyncio.to_thread(server.stop, mode)


async def start(server, bot):
    await asyncio.to_thread(server.start)
    await asyncio.gather(*map(until_healthy, bot.pair))


async def guess_with_no_answer_to_its_commit(bot, player, channel, word):
    """Begin a daily and guess. Return its id and the guess's task once the commit is on disk.

    The commit gets no answer, because the server is waiting for a standby that does not exist.

    Any other write would wait too, and could hold the guess up. So the processes must run without
    upkeep, and each must have made the one write that it makes at its start.
    """
    await bot.until_found("SELECT 1 FROM receipts HAVING sum(serial) >= 2")
    game = game_of(await player.slash(channel, "daily"))
    bot.query("ALTER SYSTEM SET synchronous_standby_names = 'missing'")
    bot.query("SELECT pg_reload_conf()")
    await bot.until_found("SELECT 1 WHERE current_setting('synchronous_standby_names') != ''")
    # The checkpointer puts this setting into force, and it reads its settings before it works.
    bot.query("CHECKPOINT")
    guessing = asyncio.create_task(player.slash(channel, "guess", word=word))
    await bot.until_found(
        """SELECT 1 FROM pg_stat_activity JOIN pg_locks USING (pid) WHERE wait_event = 'SyncRep'
           AND relation = 'guesses'::regclass AND mode = 'RowExclusiveLock'"""
    )
    # This takes effect at the next start.
    bot.query("ALTER SYSTEM RESET synchronous_standby_names")
    return game, guessing


@both_ways
async def test_players_are_told_and_play_resumes_unaided(bot, server, discord, far, ann, mode):
    await bot.start()
    await asyncio.gather(*map(until_healthy, bot.pair))
    game = game_of(await ann.slash(far, "daily"))
    await ann.slash(far, "guess", word=FIRST)

    await stop(server, mode)
    assert NOT_SAVED in (await ann.slash(far, "guess", word=SECOND)).text
    assert NOT_SAVED in (await ann.dm(SECOND)).text
    assert [await health_of(process) for process in bot.pair] == [(503, False)] * 2

    began = time.monotonic()
    await start(server, bot)
    print(f"Both were healthy {time.monotonic() - began:.2f} s after PostgreSQL was started.")
    assert bot.guesses_in(game) == [FIRST]
    assert rows_on(await ann.slash(far, "guess", word=SECOND)) == [FIRST, SECOND]
    assert rows_on(await ann.dm(MISSES[2])) == list(MISSES[:3])

    await bot.until_shards_are_held()
    rivals = [bot.process(shard) for shard in (0, 1)]
    starts = asyncio.gather(*(each.start() for each in rivals), return_exceptions=True)
    for shard, rival in enumerate(rivals):
        await until_waiting(discord, rival)
        assert f"already holds shard {shard}" in rival.log
        await rival.kill()
    await starts
    assert len(discord.gateway.identifies) == 2


@both_ways
async def test_a_restart_nobody_played_through_costs_no_move(bot, server, far, ann, mode):
    await bot.start()
    await ann.slash(far, "daily")
    await ann.dm(FIRST)
    await stop(server, mode)
    await asyncio.to_thread(server.start)
    await bot.until_shards_are_held()
    assert rows_on(await ann.slash(far, "guess", word=SECOND)) == [FIRST, SECOND]
    assert rows_on(await ann.dm(MISSES[2])) == list(MISSES[:3])


@both_ways
async def test_all_that_a_crowd_is_told_through_restarts_is_true(bot, server, discord, mode):
    user, crowds = discord.user, []
    for shard in (0, 1):
        guild = discord.guild(shard=shard)
        crowds.append(Crowd({guild.channel(): [user("Ann"), user("Bob")] for _ in range(6)}, 1))
    await bot.start()

    async def play_on():
        await asyncio.gather(*(crowd.answers(30) for crowd in crowds))

    async with crowds[0].playing(), crowds[1].playing():
        for _ in range(4):
            await play_on()
            await stop(server, mode)
            assert [await health_of(process) for process in bot.pair] == [(503, False)] * 2
            await start(server, bot)
        await play_on()

    await bot.until_shards_are_held()
    for crowd in crowds:
        stored = crowd.check(bot.query)
        told = {text: crowd.times_told(text) for text in (NOT_SAVED, SAVED, UNSURE)}
        print(f"{crowd.sent.total()} guesses sent, {stored} stored. Notices: {told}")
        assert told[NOT_SAVED] > 0 and crowd.times_told("went wrong") == 0


@both_ways
async def test_a_commit_whose_answer_was_lost_is_shown_once(bot, server, far, ann, mode):
    bot.use_entry_point("waiting_long_to_confirm")
    await bot.start()
    game, guessing = await guess_with_no_answer_to_its_commit(bot, ann, far, FIRST)
    await stop(server, mode)
    await start(server, bot)
    assert rows_on(await guessing) == [FIRST]
    assert bot.guesses_in(game) == [FIRST]


async def test_in_a_long_outage_the_player_is_told_to_check_the_board(bot, server, far, ann):
    bot.use_entry_point("without_upkeep")
    await bot.start()
    _, guessing = await guess_with_no_answer_to_its_commit(bot, ann, far, FIRST)
    await stop(server, "immediate")
    assert UNSURE in (await guessing).text

    await start(server, bot)
    assert rows_on(await ann.slash(far, "board")) == [FIRST]


async def test_processes_that_start_before_the_server_wait_for_it(bot, server, discord, far, ann):
    await stop(server, "fast")
    starting = asyncio.create_task(bot.start())
    await discord.until(lambda: all("PostgreSQL is unavailable" in each.log for each in bot.pair))
    await asyncio.to_thread(server.start)
    await asyncio.wait_for(starting, PATIENCE)
    assert "Guess" in (await ann.slash(far, "daily")).message.buttons


async def test_a_process_can_be_stopped_during_an_outage(bot, server):
    await bot.start()
    await stop(server, "immediate")
    assert await health_of(bot.first) == (503, False)
    assert await bot.first.terminate() == 0
    await asyncio.to_thread(server.start)
    await until_healthy(bot.second)
