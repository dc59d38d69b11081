"""Cards stay single and current while Discord is slow, but answers within the bot's patience."""

import asyncio

import pytest

from bot.chat.delivery.card_sender import LONGEST_WAIT_FOR_TURN
from tests.process.probes import TIMEOUT, secret_of, wait_until_idle
from tests.process.test_lost_answers import cards_in

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_two_slow_replies_do_not_both_carry_the_card(bot, discord, channel, ann, bob):
    channel.permit_bot(send_messages=False)
    answer = discord.faults.hold("POST */callback", applied=True)
    card = (await ann.slash(channel, "race")).message
    await bob.press(card, "Join")
    await asyncio.sleep(LONGEST_WAIT_FOR_TURN + 0.5)
    answer.release()
    await wait_until_idle(bot)
    posts = [call for call in discord.calls if call.route.startswith("POST /webhooks/")]
    assert not [call for call in posts if "started a race" in str(call.body)]
    assert cards_in(channel) == [card]


async def test_a_slow_press_does_not_leave_an_old_card_showing(
    bot, discord, channel, ann, bob, monkeypatch
):
    monkeypatch.setattr(discord, "response_seconds", TIMEOUT)
    card = (await ann.slash(channel, "race")).message
    await wait_until_idle(bot)
    channel.permit_bot(send_messages=False)
    # Bob may not close the race, so his press redraws the card and changes nothing.
    slow_edit = discord.faults.hold("POST */callback")
    pressing = asyncio.create_task(bob.press(card, "Close"))
    await discord.until(lambda: not slow_edit.times)
    channel.permit_bot(send_messages=True)
    newer_edit = discord.faults.hold(f"PATCH /channels/{channel.id}/messages/*", applied=True)
    await ann.press(card, "Join")
    await discord.until(lambda: "1 player guessing now" in card.text)
    slow_edit.release()
    await pressing
    # The bot hears last of the edit that came first.
    await asyncio.sleep(0.2)
    newer_edit.release()
    await discord.until(lambda: "1 player guessing now" in card.text)


@pytest.mark.parametrize(("command", "count"), [("race", "2 players"), ("match", "Cat")])
async def test_a_slow_edit_does_not_hide_what_a_later_press_drew(
    bot, discord, channel, ann, bob, command, count
):
    card = (await ann.slash(channel, command)).message
    await wait_until_idle(bot)
    slow_edit = discord.faults.hold(f"PATCH /channels/{channel.id}/messages/*")
    await bob.press(card, "Join")
    await discord.until(lambda: not slow_edit.times)
    channel.permit_bot(send_messages=False)
    pressing = asyncio.create_task(discord.user("Cat").press(card, "Join"))
    await discord.until(lambda: count in card.text)
    slow_edit.release()
    await pressing
    await wait_until_idle(bot)
    channel.permit_bot(send_messages=True)
    await discord.until(lambda: count in card.text)


async def test_a_card_that_arrived_before_a_refusal_gets_what_came_since(
    bot, discord, channel, ann
):
    async def win(player):
        secret = secret_of(bot, await player.slash(channel, "daily"))
        await player.slash(channel, "guess", word=secret)

    await ann.slash(channel, "help")
    await wait_until_idle(bot)
    # discord.py repeats the call after the 502, so the bot hears only of the 403.
    discord.faults.fail(f"POST /channels/{channel.id}/messages", 502, applied=True)
    await win(ann)
    card = await channel.message("Finished so far")
    channel.permit_bot(embed_links=False)
    await discord.until(lambda: any(call.status == 403 for call in discord.calls))
    await win(discord.user("Cat"))
    await wait_until_idle(bot)
    channel.permit_bot(embed_links=True)
    await discord.until(lambda: "Cat" in card.text)
