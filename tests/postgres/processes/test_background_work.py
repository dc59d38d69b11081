"""Work that nobody asks for happens once, and goes on when the process that did it dies."""

import asyncio
import time
from datetime import datetime

import pytest

from tests.postgres.processes.deployment import PATIENCE, posts_to
from tests.postgres.processes.entry_points import CLOCK, ROUNDS
from tests.process.probes import MISSES, game_of, rows_on

SUNDAY, MONDAY, TUESDAY = "2027-03-14", "2027-03-15", "2027-03-16"
REMINDER = "is waiting for you"


@pytest.fixture(autouse=True)
def hurried(bot):
    bot.use_entry_point("hurried")
    set_clock(bot, SUNDAY, "12:00")


def set_clock(bot, day, hour):
    """Replace the file whole, so that no process reads half of it."""
    draft = bot.directory / "next clock"
    draft.write_text(str(datetime.fromisoformat(f"{day}T{hour}Z").timestamp() - time.time()))
    draft.replace(bot.directory / CLOCK)


async def let_run_again(bot, job):
    """Wait until each living process has run a job twice more, and so could have repeated it."""

    def times_run(process):
        file = bot.directory / ROUNDS.format(pid=process.pid)
        return file.read_text().splitlines().count(job) if file.exists() else 0

    goals = {each: times_run(each) + 3 for each in bot.pair if each.returncode is None}
    async with asyncio.timeout(PATIENCE):
        while any(times_run(process) < goal for process, goal in goals.items()):
            await asyncio.sleep(0.05)


async def choose_recap_channel(player, channel):
    channel.guild.permit(player, manage_guild=True)
    await player.slash(channel, "server settings", recap_channel=channel)


async def test_each_server_gets_one_card_one_recap_and_one_podium(bot, near, far, ann):
    await bot.start()
    for channel in (near, far):
        await choose_recap_channel(ann, channel)
    board = await ann.slash(near, "daily")
    await ann.slash(far, "guess", word="aahed")
    await ann.dm(bot.secret_of(board))
    for channel in (near, far):
        assert "**2/6** Ann" in (await channel.message("Finished so far")).text

    set_clock(bot, MONDAY, "09:01")
    for channel in (near, far):
        assert "**2/6**: Ann" in (await channel.message("Recap of")).text
        assert "🥇 **Ann**" in (await channel.message("Winners of the week")).text
    for job in ("Updating daily cards", "Posting recaps", "Ending seasons"):
        await let_run_again(bot, job)
    for channel, process in zip((near, far), bot.pair, strict=True):
        for text in ("Finished so far", "Recap of", "Winners of the week"):
            assert [call.pid for call in posts_to(channel, text)] == [process.pid]


async def test_a_recap_waits_for_its_own_process_and_the_others_do_not(bot, near, far, ann):
    await bot.start(leader=bot.second)
    for channel in (near, far):
        await choose_recap_channel(ann, channel)
        board = await ann.slash(channel, "daily")
    await ann.dm(bot.secret_of(board))
    await bot.second.kill()

    set_clock(bot, MONDAY, "09:01")
    await near.message("Recap of")
    await let_run_again(bot, "Posting recaps")
    assert posts_to(far, "Recap of") == []

    await bot.second.start()
    await far.message("Recap of")
    await let_run_again(bot, "Posting recaps")
    assert [len(posts_to(channel, "Recap of")) for channel in (near, far)] == [1, 1]
    assert bot.query("SELECT id FROM servers WHERE left_at IS NOT NULL") == []


async def test_a_game_channel_starts_one_next_round(bot, far, ann):
    await bot.start(leader=bot.first)
    far.guild.permit(ann, manage_guild=True)
    await ann.slash(far, "server channel", game=True, length=4)
    board = await far.message()
    await ann.slash(far, "guess", word=bot.secret_of(board))
    finished = await far.message("Ann got it in 1!")

    following = await far.message(after=finished)
    await let_run_again(bot, "Updating game channels")
    assert "Guess" in following.buttons and rows_on(following) == []
    assert far.history() == [finished, following]
    assert {call.pid for call in posts_to(far)} == {bot.second.pid}
    games = bot.query("SELECT id, status FROM games ORDER BY id")
    assert games == [(game_of(board), "won"), (game_of(following), "open")]


async def test_reminders_come_once_and_go_on_when_the_leader_is_killed(bot, discord, far):
    players = [discord.user(f"Player {number}") for number in range(15)]

    async def senders_of_reminders(count):
        await discord.until(lambda: all(len(each.dms.history()) >= count for each in players))
        await let_run_again(bot, "Sending reminders")
        return {tuple(call.pid for call in posts_to(each.dms, REMINDER)) for each in players}

    await bot.start(leader=bot.first)
    leader, follower = bot.first.pid, bot.second.pid
    for player in players:
        await player.slash(far, "settings", reminder="18")
    set_clock(bot, SUNDAY, "18:01")
    assert await senders_of_reminders(1) == {(leader,)}

    await bot.first.kill()
    await players[0].slash(far, "play")
    assert rows_on(await players[0].slash(far, "guess", word=MISSES[0])) == [MISSES[0]]
    set_clock(bot, MONDAY, "18:01")
    assert await senders_of_reminders(2) == {(leader, follower)}
    assert "now does the work that belongs to no shard" in bot.second.log

    await bot.first.start()
    set_clock(bot, TUESDAY, "18:01")
    assert await senders_of_reminders(3) == {(leader, follower, follower)}


async def test_a_challenge_expires_on_its_card_after_the_leader_is_killed(bot, far, ann, bob):
    await bot.start(leader=bot.first)
    await ann.slash(far, "challenge", opponent=bob)
    await ann.dm("snow")
    card = await far.message("you have a challenge")
    await bot.first.kill()
    assert "Accept" in card.buttons

    set_clock(bot, "2027-04-14", "12:00")
    await bot.discord.until(lambda: "Accept" not in card.buttons)
    assert far.history() == [card]


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_card_that_a_killed_process_was_posting_comes_once(bot, far, ann, bob, arrived):
    await bot.start(leader=bot.first)
    await ann.slash(far, "challenge", opponent=bob)
    # The server's own process could otherwise be the first to see the new challenge.
    await bot.second.kill()
    posting = bot.discord.faults.hold(f"POST /channels/{far.id}/messages", applied=arrived)
    ann.say(ann.dms, "snow")
    await bot.discord.until(lambda: not posting.times)
    await bot.second.start()
    await bot.first.kill()

    await bot.until_found("SELECT 1 FROM challenges WHERE card_id IS NOT NULL")
    (card,) = far.history()
    assert bot.query("SELECT card_id FROM challenges") == [(card.id,)]
    await bob.press(card, "Accept")
    await bot.discord.until(lambda: "1 player guessing now" in card.text)
