"""Discord applies a call but reports a failure, so the retry gets "already answered"."""

import asyncio

import pytest

from tests.process.probes import MISSES, until_only_board, wait_until_idle

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_board_that_was_reported_as_failed_is_still_the_one_live_board(
    bot, discord, channel, ann
):
    await ann.slash(channel, "play")
    discord.faults.fail("POST */callback", 500, applied=True)
    for word in MISSES[:2]:
        board = await ann.slash(channel, "guess", word=word)
        await wait_until_idle(bot)
        await until_only_board(board.message)


async def test_a_deferral_that_was_reported_as_failed_is_still_followed_up(
    bot, discord, channel, ann
):
    slow_dm = discord.faults.hold("POST /channels/*/messages")
    discord.faults.fail("POST */callback", 500, applied=True)
    asking = asyncio.create_task(ann.slash(channel, "challenge"))
    await discord.until(lambda: discord.refused)
    slow_dm.release()
    await wait_until_idle(bot)
    assert "Type the word" in channel.history(ann)[-1].buttons
    await asking
