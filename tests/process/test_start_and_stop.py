"""Starting, stopping and restarting the real process."""

import asyncio
import math
import socket
from pathlib import Path
from tempfile import mkdtemp

import pytest
from discord import Intents

from tests.loopback import BotExited, BotProcess, NotOffered
from tests.process.probes import MISSES, boards_in, rows_on, secret_of, unstarted_bot
from tests.storage.audit import locked, query

FIRST, SECOND, THIRD, _ = MISSES


@pytest.fixture
async def bot(tmp_path):
    async with unstarted_bot(tmp_path) as bot:
        yield bot
    assert " ERROR " not in bot.log


async def check_refused(directory, setting, value):
    """Check that one wrong setting stops the start with one error line, and return the log."""
    async with unstarted_bot(mkdtemp(dir=directory), env={setting: value}) as bot:
        with pytest.raises(BotExited):
            await bot.start()
    (complaint,) = (line for line in bot.log.splitlines() if " INFO " not in line)
    assert bot.returncode == 1 and setting in complaint
    return bot.log


async def test_a_missing_or_refused_token_is_reported_in_one_line(tmp_path):
    logs = await asyncio.gather(
        check_refused(tmp_path, "DISCORD_TOKEN", None),
        check_refused(tmp_path, "DISCORD_TOKEN", "a-wrong-token"),
    )
    assert [log.count("\n") for log in logs] == [1, 1]
    assert "not set" in logs[0] and "refused" in logs[1]
    assert "a-wrong-token" not in logs[1].lower()


async def test_a_bad_setting_or_an_unwritable_database_is_reported_in_one_line(tmp_path):
    (tmp_path / "a file").touch()
    logs = await asyncio.gather(
        check_refused(tmp_path, "WORDCODE_LETTER_TILES", "perhaps"),
        check_refused(tmp_path, "WORDCODE_DATABASE", tmp_path / "a file" / "wordcode.db"),
    )
    assert [log.count("\n") for log in logs] == [1, 1]


async def test_a_missing_intent_or_a_taken_port_is_reported_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        await asyncio.gather(
            check_refused(tmp_path, "WORDCODE_READ_MESSAGES", "true"),
            check_refused(tmp_path, "WORDCODE_METRICS_PORT", taken.getsockname()[1]),
        )


async def test_a_cog_that_fails_to_load_stops_the_start(tmp_path):
    async with unstarted_bot(
        tmp_path, command=("tests.process.patched_entry_points:with_a_broken_cog", "run")
    ) as bot:
        with pytest.raises(BotExited, match=r"cogs\.missing"):
            await bot.start()
    assert bot.returncode == 1
    assert not bot.discord.commands and not bot.discord.gateway.identifies


async def test_a_first_start_with_user_installs_off_and_tiles_refused(bot, discord, channel, ann):
    del bot.env["WORDCODE_LETTER_TILES"]
    discord.faults.fail("POST */emojis", 403, times=math.inf)
    await bot.start()
    await discord.until(lambda: "letter tiles failed" in bot.log)

    assert discord.gateway.intents == Intents(guilds=True, messages=True)
    assert str(bot.database) in bot.log
    assert f"https://discord.com/oauth2/authorize?client_id={discord.bot.id}" in bot.log
    assert "permissions=274878024768" in bot.log
    with pytest.raises(NotOffered):
        await ann.slash(discord.group_dm(ann), "daily")

    await ann.slash(channel, "play")
    assert rows_on(await ann.slash(channel, "guess", word=FIRST)) == [FIRST]
    assert [call.method for call in discord.refused] == ["POST"]


async def test_a_game_and_a_challenge_go_on_across_kills(bot, discord, channel, ann, bob):
    await bot.start()
    await ann.slash(channel, "play")
    await ann.slash(channel, "guess", word=FIRST)
    board = await bob.slash(channel, "guess", word=SECOND)
    form = await bob.press(board, "Guess")
    await ann.slash(channel, "challenge", opponent=bob)

    await bot.restart()
    assert (await ann.press(board, "Guess")).form
    await bob.submit(form, THIRD)
    assert rows_on(await channel.message(THIRD.upper())) == [FIRST, SECOND, THIRD]
    assert (
        "Bob got it in 4!" in (await bob.slash(channel, "guess", word=secret_of(bot, board))).text
    )
    # Ann has used the shared game since she began the challenge, so she is asked.
    confirmation = await ann.press(await ann.dm("rain"), "Use as the secret")
    card = await channel.message("you have a challenge")
    board = await bob.press(card, "Accept")
    await discord.until(lambda: "1 player guessing now" in card.text)
    assert "🟨🟨⬛⬛" in (await bob.slash(channel, "guess", word="area")).text
    form = await bob.press(board, "Guess")

    await bot.restart()
    won = await bob.submit(form, "rain")
    assert won.ephemeral and "You got it in 2!" in won.text
    await discord.until(lambda: "2/10\n\n🟨🟨⬛⬛\n🟩🟩🟩🟩" in card.text)
    assert (await channel.message("has finished your challenge")).pings == {ann.id}
    assert rows_on(await ann.press(confirmation, "Results")) == ["area", "rain"]
    assert sum("Ann** set a secret word" in each.text for each in channel.history()) == 1


async def test_sigterm_finishes_what_is_in_flight(bot, discord, channel, ann, bob):
    await bot.start()
    await ann.slash(channel, "play")
    reply = discord.faults.hold("POST */callback")
    in_flight = asyncio.create_task(ann.slash(channel, "guess", word=FIRST))
    await discord.until(lambda: not reply.times)

    stopping = asyncio.create_task(bot.terminate())
    await discord.until(lambda: "Stopping" in bot.log)
    assert "wasn't saved" in (await bob.slash(channel, "guess", word=SECOND)).text
    reply.release()

    assert await stopping == 0
    assert rows_on(await in_flight) == [FIRST]
    assert boards_in(channel) == [in_flight.result().message]
    assert not Path(f"{bot.database}-wal").exists()


async def test_a_slow_move_is_deferred_in_private_and_shown_in_public(bot, discord, channel, ann):
    bot.command = ("tests.process.patched_entry_points:waiting_long_for_locks", "run")
    await bot.start()
    await ann.slash(channel, "play")
    with locked(bot.database):
        slow = asyncio.create_task(ann.slash(channel, "guess", word=FIRST))
        (thinking,) = await discord.until(lambda: [m for m in channel.history(ann) if m.loading])
    assert thinking.ephemeral and (await slow).latency < 3

    board = await channel.message(FIRST.upper())
    await discord.until(lambda: boards_in(channel) == [board])
    assert not thinking.loading


async def test_a_backup_of_a_running_bot_is_restored_after_a_kill(bot, discord, channel, ann):
    async def wordcode(*arguments):
        env, command = {"DISCORD_TOKEN": None}, ("bot.cli:app", *arguments)
        return await BotProcess(discord, bot.directory, env=env, command=command).run()

    await bot.start()
    await ann.slash(channel, "play")
    await ann.slash(channel, "guess", word=FIRST)
    assert (await wordcode("backup", "copy.db"))[0] == 0
    await ann.slash(channel, "guess", word=SECOND)
    code, output = await wordcode("restore", "copy.db")
    assert code == 1 and "the bot is running" in output

    await bot.kill()
    assert (await wordcode("restore", "copy.db"))[0] == 0
    (kept,) = bot.directory.glob("wordcode.replaced-*")
    assert query(bot.database, "SELECT code FROM guesses") == [(FIRST,)]
    assert query(kept, "SELECT code FROM guesses") == [(FIRST,), (SECOND,)]
