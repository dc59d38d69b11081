"""Where the bot cannot post, a card or a ping goes as a reply, and still arrives once."""

import asyncio
import math

import pytest

from bot.chat.delivery.card_sender import LONGEST_WAIT_FOR_TURN
from tests.process.probes import eventually, secret_of, wait_until_idle
from tests.process.test_lost_answers import cards_in
from tests.storage.audit import query

pytestmark = pytest.mark.asyncio(loop_scope="module")

FOLLOW_UP = "POST /webhooks/*"
RACE_IS_OVER = "The race is over"


def showing(text, *channels):
    return [each for channel in channels for each in channel.history() if text in each.text]


def calls_with(text, discord):
    return [call for call in discord.calls if call.method == "POST" and text in str(call.body)]


async def until_nothing_is_due(bot, channel):
    sql = """SELECT 1 FROM challenges WHERE ping_due AND channel_id = ?
             UNION SELECT 1 FROM matches WHERE announcement_due AND channel_id = ?"""

    async def is_settled():
        return not query(bot.database, sql, channel.id, channel.id)

    await wait_until_idle(bot)
    await eventually(is_settled)


@pytest.fixture
def won_race(bot, discord, channel, ann):
    async def win(**permissions):
        """Return the card of a race that is ready to be closed, and spare the next follow-up."""
        channel.permit_bot(send_messages=False, **permissions)
        card = (await ann.slash(channel, "race")).message
        await ann.press(card, "Join")
        board = await channel.message("guesses left", viewer=ann)
        await ann.slash(channel, "guess", word=secret_of(bot, board))
        await wait_until_idle(bot)
        # That follow-up is the private confirmation, and the announcement comes after it.
        discord.faults.delay(FOLLOW_UP, 0)
        return card

    return win


@pytest.mark.parametrize("applied", [True, False])
async def test_an_announcement_arrives_once_after_a_5xx(
    bot, discord, channel, ann, won_race, applied
):
    card = await won_race(read_message_history=False)
    discord.faults.fail(FOLLOW_UP, 503, applied=applied)
    await ann.press(card, "Close")
    await until_nothing_is_due(bot, channel)
    assert len(showing(RACE_IS_OVER, channel)) == 1
    assert len(calls_with(RACE_IS_OVER, discord)) == (1 if applied else 2)


async def test_an_announcement_that_is_on_its_way_to_a_dm_is_not_also_a_reply(
    bot, discord, channel, ann, won_race
):
    card = await won_race()
    slow_answer = discord.faults.hold("POST */callback", applied=True)
    slow_dm = discord.faults.hold("POST /channels/*/messages")
    pressing = asyncio.create_task(ann.press(card, "Close"))
    await discord.until(lambda: not slow_dm.times)
    slow_answer.release()
    await pressing
    # The request twice waits for the job's turn to end, and then goes ahead without it.
    await asyncio.sleep(2 * LONGEST_WAIT_FOR_TURN + 0.5)
    slow_dm.release()
    await until_nothing_is_due(bot, channel)
    assert len(showing(RACE_IS_OVER, channel, ann.dms)) == 1


@pytest.mark.parametrize("applied", [True, False])
async def test_an_announcement_arrives_once_after_a_kill(
    bot, discord, channel, ann, won_race, applied
):
    card = await won_race()
    announcement = discord.faults.hold(FOLLOW_UP, applied=applied)
    await ann.press(card, "Close")
    await discord.until(lambda: not announcement.times)
    await bot.restart()
    discord.requests = 0
    await until_nothing_is_due(bot, channel)
    assert len(showing(RACE_IS_OVER, channel, ann.dms)) == 1


async def test_a_repeat_in_a_hidden_channel_is_deleted_once_the_bot_can_see_it(
    bot, discord, channel, ann, won_race
):
    card = await won_race(view_channel=False)
    discord.faults.fail(FOLLOW_UP, 503, applied=True)
    await ann.press(card, "Close")
    await until_nothing_is_due(bot, channel)
    assert len(showing(RACE_IS_OVER, channel)) == 2
    channel.permit_bot(view_channel=True)
    await discord.until(lambda: len(showing(RACE_IS_OVER, channel)) == 1)


async def test_the_card_of_a_challenge_is_sent_once_after_a_5xx(bot, discord, channel, ann):
    channel.permit_bot(send_messages=False)
    form = await ann.press(await ann.slash(channel, "challenge"), "Type the word")
    discord.faults.fail(FOLLOW_UP, 503, applied=True)
    await ann.submit(form, "rain")
    await wait_until_idle(bot)
    assert len(showing("set a secret word", channel)) == 1
    assert len(calls_with("set a secret word", discord)) == 1


async def test_a_closed_card_that_was_never_recorded_is_not_left_beside_another(
    bot, discord, channel, ann
):
    channel.permit_bot(send_messages=False)
    discord.faults.fail("POST */callback", 503, applied=True)
    discord.faults.fail("GET */@original", 403)
    lost = (await ann.slash(channel, "race")).message
    await wait_until_idle(bot)
    # The card is unrecorded, so closing the race sends it again, and that call never returns.
    discord.faults.hold(FOLLOW_UP, times=math.inf, applied=True)
    await ann.press(lost, "Close")
    await channel.message("The race has closed")
    await bot.kill()
    discord.faults.clear()
    lost.delete()
    channel.permit_bot(send_messages=True)
    await bot.start()
    discord.requests = 0
    await discord.until(lambda: any(call.method in ("PATCH", "DELETE") for call in discord.calls))
    await discord.until(lambda: len(cards_in(channel)) == 1)


async def test_the_result_of_a_match_is_sent_once_after_a_5xx(bot, discord, channel, ann, bob):
    channel.permit_bot(send_messages=False)
    card = (await ann.slash(channel, "match", rounds=1)).message
    await bob.press(card, "Join")
    await ann.press(card, "Start")
    board = await channel.message("guesses left", viewer=bob)
    await bob.slash(channel, "guess", word=secret_of(bot, board))
    question = await ann.slash(channel, "giveup")
    discord.faults.fail(FOLLOW_UP, 503, times=3, applied=True)
    await ann.press(question, "Give up")
    await until_nothing_is_due(bot, channel)
    assert len(showing("The match is over", channel)) == 1
    assert len(calls_with("The match is over", discord)) == 1
