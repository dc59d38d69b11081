"""What seeds of the fault schedule have found, each as a short story."""

import asyncio
import math

import pytest
import pytest_asyncio

from tests.loopback import BotProcess, Discord
from tests.process.probes import (
    MISSES,
    TIMEOUT,
    boards_in,
    free_port,
    rows_on,
    secret_of,
    unstarted_bot,
    until_only_board,
    wait_until_idle,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

FIRST, SECOND, *_ = MISSES


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    env = {"WORDCODE_LETTER_TILES": "false", "WORDCODE_METRICS_PORT": free_port()}
    command = ("tests.process.patched_entry_points:giving_up_sooner", "run")
    async with Discord() as discord:
        discord.patience = TIMEOUT
        folder = tmp_path_factory.mktemp("bot")
        async with BotProcess(discord, folder, env=env, command=command) as bot:
            yield bot


def cards_in(channel):
    return [message for message in channel.history() if "started a race" in message.text]


async def test_a_board_whose_id_discord_never_gave_is_not_left_behind(discord, channel, ann):
    await ann.slash(channel, "play")
    discord.faults.fail("POST */callback", 503, times=math.inf, applied=True)
    discord.faults.fail("GET */@original", 403, times=math.inf)
    stray = await ann.slash(channel, "guess", word=FIRST)
    await channel.message(FIRST.upper(), after=stray.message)
    await discord.until(lambda: [rows_on(each) for each in boards_in(channel)] == [[FIRST]])


async def test_a_form_on_a_board_that_is_not_yet_recorded_removes_the_older_one(
    discord, channel, ann, bob
):
    await ann.slash(channel, "play")
    answer = discord.faults.hold("POST */callback", applied=True)
    board = await ann.slash(channel, "guess", word=FIRST)
    await bob.submit(await bob.press(board, "Guess"), SECOND)
    await discord.until(lambda: len(boards_in(channel)) == 1)
    answer.release()
    assert rows_on(boards_in(channel)[0]) == [FIRST, SECOND]


async def test_a_win_is_shown_although_the_next_game_has_begun(bot, discord, channel, ann, bob):
    secret = secret_of(bot, await ann.slash(channel, "play"))
    await wait_until_idle(bot)
    reply = discord.faults.hold("POST */callback")
    winning = asyncio.create_task(ann.slash(channel, "guess", word=secret))
    await discord.until(lambda: not reply.times)
    winning.cancel()
    discord.faults.fail("POST /channels/*/messages", 503, times=math.inf)
    await bob.slash(channel, "play")
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    discord.requests = 0
    await channel.message("Ann got it in 1!")


async def test_a_win_is_shown_although_a_later_win_has_been(bot, discord, channel, ann, bob):
    secret = secret_of(bot, await ann.slash(channel, "play"))
    await wait_until_idle(bot)
    reply = discord.faults.hold("POST */callback")
    winning = asyncio.create_task(ann.slash(channel, "guess", word=secret))
    await discord.until(lambda: not reply.times)
    winning.cancel()
    discord.faults.fail("POST /channels/*/messages", 503, times=math.inf)
    await bob.slash(channel, "guess", word=secret_of(bot, await bob.slash(channel, "play")))
    await bob.slash(channel, "play")
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    discord.requests = 0
    await channel.message("Ann got it in 1!")


async def test_a_reply_that_gets_no_answer_is_sent_again(discord, channel, ann):
    discord.faults.hold("POST */callback")
    assert "Guess" in (await ann.slash(channel, "play")).message.buttons


async def test_a_race_has_one_card_after_a_kill_during_its_reply(bot, discord, channel, ann):
    discord.faults.hold("POST */callback", applied=True)
    await ann.slash(channel, "race")
    await bot.restart()
    discord.requests = 0
    await discord.until(lambda: any(call.method in ("PATCH", "DELETE") for call in discord.calls))
    assert len(cards_in(channel)) == 1


async def test_a_race_that_closed_before_its_card_was_recorded_has_one_card(
    bot, discord, channel, ann
):
    discord.faults.hold("POST */callback", applied=True)
    discord.faults.fail("POST /channels/*/messages", 503, times=math.inf)
    card = (await ann.slash(channel, "race")).message
    await ann.slash(channel, "guess", word=secret_of(bot, await ann.press(card, "Join")))
    await ann.press(card, "Close")
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    discord.requests = 0
    await discord.until(lambda: ["Join" in each.buttons for each in cards_in(channel)] == [False])


async def test_an_announcement_whose_reply_is_refused_comes_later(bot, discord, channel, ann):
    card = (await ann.slash(channel, "race")).message
    await ann.slash(channel, "guess", word=secret_of(bot, await ann.press(card, "Join")))
    await wait_until_idle(bot)
    channel.permit_bot(send_messages=False)
    # The first follow-up is the private confirmation, and the second is the announcement.
    discord.faults.delay("POST /webhooks/*", 0)
    discord.faults.fail("POST /webhooks/*", 404, 10015, times=math.inf)
    await ann.press(card, "Close")
    await wait_until_idle(bot)
    channel.permit_bot(send_messages=True)
    await channel.message("The race is over")


async def test_a_card_is_kept_current_once_the_bot_may_post(bot, discord, channel, ann, bob):
    channel.permit_bot(send_messages=False)
    card = (await ann.slash(channel, "race")).message
    await bob.press(card, "Join")
    await bob.slash(channel, "giveup")
    await wait_until_idle(bot)
    assert "Refresh" in card.buttons
    channel.permit_bot(send_messages=True)
    await discord.until(lambda: "Refresh" not in card.buttons)
    assert cards_in(channel) == [card]


async def test_a_race_is_announced_once_while_its_card_cannot_be_edited(bot, discord, channel, ann):
    card = (await ann.slash(channel, "race")).message
    secret = secret_of(bot, await ann.press(card, "Join"))
    await wait_until_idle(bot)
    channel.permit_bot(embed_links=False)
    await ann.slash(channel, "guess", word=secret)
    await wait_until_idle(bot)
    await ann.press(card, "Close")
    await channel.message("The race is over")
    # A reply has no nonce, so discord.py would post it twice after a 5xx.
    routes = [call.route for call in discord.calls if "The race is over" in str(call.body)]
    assert routes == [f"POST /channels/{channel.id}/messages"]


async def test_a_card_that_arrived_before_a_kill_gets_what_came_since(bot, discord, channel, ann):
    async def win(player):
        secret = secret_of(bot, await player.slash(channel, "daily"))
        await player.slash(channel, "guess", word=secret)

    discord.faults.hold(f"POST /channels/{channel.id}/messages", times=math.inf, applied=True)
    await win(ann)
    card = await channel.message("Finished so far")
    await win(discord.user("Cat"))
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    discord.requests = 0
    await discord.until(lambda: "Cat" in card.text)


async def test_a_board_deleted_in_a_hidden_channel_comes_back(bot, channel, ann):
    board = await ann.slash(channel, "play")
    await wait_until_idle(bot)
    channel.permit_bot(view_channel=False)
    board.message.delete()
    channel.permit_bot(view_channel=True)
    await until_only_board(await channel.message("10 guesses left"))


async def test_a_login_that_gets_no_answer_is_tried_again(tmp_path):
    command = ("tests.process.patched_entry_points:giving_up_sooner", "run")
    async with unstarted_bot(tmp_path, command=command) as bot:
        bot.discord.faults.hold("GET /users/@me")
        bot.discord.faults.hold("GET /gateway/bot")
        await bot.start(seconds=60)
    assert bot.log.count("Discord cannot be reached: TimeoutError") >= 2
