"""Which processes may join a running bot, and what the first of them do for all."""

import asyncio
import os
import signal
from itertools import pairwise

import pytest

from bot.chat.drawing.pictures.tiles import tiles_of
from bot.game.language import ENGLISH
from bot.storage.backends.postgres.schema import LATEST, Lock, migrate
from tests.loopback import BotExited
from tests.postgres.processes.deployment import PATIENCE, complaint_of, until_healthy
from tests.postgres.server import PASSWORD
from tests.process.probes import MISSES, rows_on

NEWER = (
    "wordcode: WORDCODE_DATABASE (PostgreSQL) cannot be used: a newer release of Word Code wrote "
    f"it (format {LATEST + 1}; this one reads {LATEST}). Upgrade this process."
)


async def blocks(process):
    with pytest.raises(BotExited):
        await process.start(seconds=PATIENCE)
    assert process.log.count("\n") == 1
    return complaint_of(process)


def calls_like(discord, method, ending):
    return [call for call in discord.calls if call.method == method and call.path.endswith(ending)]


async def until_waiting(discord, *processes):
    def waiting():
        return [each for each in processes if "waits until the shard is free" in each.log]

    return await discord.until(waiting, "a process to wait for its shard")


async def test_a_rolling_deploy_waits_for_its_shard(bot, discord, far, ann):
    await bot.second.start()
    await ann.slash(far, "play")
    successor = bot.process("1")
    starting = asyncio.create_task(successor.start(seconds=PATIENCE))
    await until_waiting(discord, successor)
    assert "already holds shard 1" in successor.log and len(discord.gateway.identifies) == 1
    assert rows_on(await ann.slash(far, "guess", word=MISSES[0])) == [MISSES[0]]

    assert await bot.second.terminate() == 0
    await starting
    assert rows_on(await ann.slash(far, "guess", word=MISSES[1])) == list(MISSES[:2])


async def test_a_waiting_process_keeps_no_shard_and_can_be_stopped(bot, discord):
    await bot.second.start()
    greedy = bot.process("0-1")
    starting = asyncio.create_task(greedy.start(seconds=PATIENCE))
    await until_waiting(discord, greedy)
    await bot.first.start(seconds=PATIENCE)
    assert await greedy.terminate() == 0
    with pytest.raises(BotExited):
        await starting


async def test_another_shard_count_is_refused_until_all_have_stopped(bot, discord):
    await bot.first.start()
    three, unset = await asyncio.gather(
        blocks(bot.process("2", count=3)), blocks(bot.process(None, count=None))
    )
    assert "WORDCODE_SHARD_COUNT is 3 here, but 2 in a process that is running" in three
    assert "WORDCODE_SHARD_COUNT is unset here, but 2 in a process that is running" in unset

    assert await bot.first.terminate() == 0
    await bot.process("2", count=3).start()
    assert [each["shard"] for each in discord.gateway.identifies] == [[0, 2], [2, 3]]


async def test_of_two_processes_that_want_one_shard_together_one_gets_it(bot, discord):
    rivals = bot.first, bot.process("0")
    starts = [asyncio.create_task(each.start(seconds=PATIENCE)) for each in rivals]
    await asyncio.wait(starts, return_when=asyncio.FIRST_COMPLETED)
    (loser,) = (each for each in rivals if not each.connected)
    await until_waiting(discord, loser)
    await loser.kill()
    await asyncio.gather(*starts, return_exceptions=True)
    assert len(discord.gateway.identifies) == 1


async def test_a_process_stops_if_its_shard_was_taken_while_it_was_cut_off(bot, far, ann):
    await bot.second.start()
    await until_healthy(bot.second)
    os.kill(bot.second.pid, signal.SIGSTOP)
    bot.query(
        """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
           WHERE datname = current_database() AND application_name LIKE 'wordcode%'"""
    )
    await bot.process("1").start()
    os.kill(bot.second.pid, signal.SIGCONT)

    assert await bot.second.wait(seconds=PATIENCE) == 1
    assert "already holds shard 1" in bot.second.log.splitlines()[-1]
    assert "Guess" in (await ann.slash(far, "play")).message.buttons


async def test_a_process_older_than_the_format_does_not_start(bot, discord):
    with bot.connect() as db:
        migrate(db)
        db.execute("UPDATE wordcode_format SET version = version + 1")
    assert await blocks(bot.first) == NEWER
    assert not discord.calls


async def test_running_processes_stop_when_a_newer_release_migrates(bot):
    await bot.start()
    bot.query("UPDATE wordcode_format SET version = version + 1")
    for process in bot.pair:
        await process.wait(seconds=PATIENCE)
        assert complaint_of(process) == NEWER


async def test_a_wrong_password_is_refused_without_being_shown(bot):
    bot.second.env["WORDCODE_DATABASE"] = bot.url.replace(PASSWORD, f"{PASSWORD}-mistyped")
    _, line = await asyncio.gather(bot.first.start(), blocks(bot.second))
    assert "the server refused the user name or the password" in line


async def test_two_first_starts_migrate_sync_and_upload_once(bot, discord, near, far, ann):
    for process in bot.pair:
        del process.env["WORDCODE_LETTER_TILES"]
    uploading = discord.faults.hold("POST */emojis")
    with bot.connect() as db:
        db.execute("SELECT pg_advisory_lock(%s::int, 0)", (int(Lock.MIGRATION),))
        starting = asyncio.create_task(bot.start())
        await bot.until_found(
            "SELECT 1 FROM pg_locks WHERE classid = %s::oid AND NOT granted HAVING count(*) = 2",
            int(Lock.MIGRATION),
        )
    await starting
    await asyncio.gather(*map(until_healthy, bot.pair))
    uploading.release()
    await discord.until(lambda: len(calls_like(discord, "GET", "/emojis")) == 2)

    assert bot.query("SELECT version FROM wordcode_format") == [(LATEST,)]
    assert len(calls_like(discord, "PUT", "/commands")) == 1
    uploaded = [call.body["name"] for call in calls_like(discord, "POST", "/emojis")]
    assert sorted(uploaded) == sorted(tiles_of(ENGLISH))
    for channel in (near, far):
        await ann.slash(channel, "play")
        assert "<:" in (await ann.slash(channel, "guess", word=MISSES[0])).text
    assert discord.refused == []


async def test_the_other_process_finishes_an_upload_that_a_kill_cut_short(bot, discord):
    for process in bot.pair:
        del process.env["WORDCODE_LETTER_TILES"]
    uploading = discord.faults.hold("POST */emojis", applied=True)
    await bot.first.start()
    await discord.until(lambda: not uploading.times)
    await bot.second.start()
    await bot.first.kill()

    await discord.until(lambda: discord.emojis.keys() == tiles_of(ENGLISH).keys())
    assert len(calls_like(discord, "POST", "/emojis")) == len(discord.emojis)


async def test_help_links_the_commands_in_the_process_that_did_not_sync(bot, discord, far, ann):
    await bot.start(leader=bot.first)
    assert [call.pid for call in calls_like(discord, "PUT", "/commands")] == [bot.first.pid]
    assert f"</play:{discord.commands['play', 1]['id']}>" in (await ann.slash(far, "help")).text


async def test_processes_that_start_together_identify_five_seconds_apart(bot, discord):
    for process, shards in zip(bot.pair, ("0-1", "2"), strict=True):
        process.env |= {"WORDCODE_SHARD_COUNT": 3, "WORDCODE_SHARDS": shards}
        process.env["LOOPBACK_PACE_IDENTIFIES"] = "yes"
    await bot.start()
    gaps = [later - earlier for earlier, later in pairwise(discord.gateway.identified_at)]
    print(f"Seconds between identifies: {gaps}")
    assert len(gaps) == 2 and min(gaps) >= 5
