"""A match in chat, against the real process."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.services.matches.limits import BREAK_LASTS
from tests.loopback import BotProcess
from tests.process.probes import secret_of, unstarted_bot
from tests.storage.audit import faults_in, query


async def until_shown(card, text):
    await card.channel.discord.until(lambda: text in card.text, f"{text!r} on the card")


def phase_and_deadline(bot):
    return query(bot.database, "SELECT phase, deadline FROM matches")[0]


def deadline_on(card):
    return int(re.search(r"<t:(\d+):R>", card.text)[1])


def skip_most_of_the_break(bot):
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE matches SET deadline = deadline - ?", (BREAK_LASTS - 4,))


@pytest.mark.parametrize("stop", [BotProcess.kill, BotProcess.terminate])
async def test_a_match_survives_a_stop_in_every_phase(tmp_path, stop):
    async with unstarted_bot(tmp_path) as bot:
        channel = bot.discord.guild().channel()
        ann, bob = bot.discord.user("Ann"), bot.discord.user("Bob")

        async def restart_in(phase):
            await stop(bot)
            await bot.start()
            assert phase_and_deadline(bot)[0] == phase

        await bot.start()
        card = (await ann.slash(channel, "match", rounds=2)).message
        await bob.press(card, "Join")
        await until_shown(card, "Ann, Bob")
        await restart_in("lobby")
        await ann.press(card, "Start")
        await restart_in("countdown")

        await until_shown(card, "Round 1 of 2")
        secret = secret_of(bot, await ann.press(card, "My board"))
        await ann.slash(channel, "guess", word=secret)
        deadline = deadline_on(card)
        await restart_in("round")
        await bot.discord.until(lambda: deadline_on(card) > deadline, "a later deadline")
        assert deadline_on(card) == round(phase_and_deadline(bot)[1])
        assert "1/6 **Ann**" in card.text and secret.upper() not in card.text

        await bob.press(await bob.slash(channel, "giveup"), "Give up")
        await restart_in("break")
        await until_shown(card, secret.upper())
        assert secret.upper() in (await bob.press(card, "My board")).text
        skip_most_of_the_break(bot)
        await until_shown(card, "Round 2 of 2")
        secret = secret_of(bot, await channel.message("guesses left", viewer=bob))
        for player in (bob, ann):
            await player.slash(channel, "guess", word=secret)
        await restart_in("podium")

        await until_shown(card, "**Ann** won with 24 points")
        result = await channel.message("The match is over")
        assert channel.history() == [card, result]
        assert faults_in(bot.database) == {}
    assert " ERROR " not in bot.log


@pytest.mark.asyncio(loop_scope="module")
async def test_where_the_bot_cannot_post_the_card_stays_live_through_its_presses(
    bot, discord, ann, bob
):
    channel = discord.group_dm(ann, bob)
    card = (await ann.slash(channel, "match", rounds=1)).message
    await bob.press(card, "Join")
    assert "Ann, Bob" in card.text and "Refresh" in card.buttons
    await ann.press(card, "Start")
    board = await channel.message("guesses left", viewer=bob)
    await bob.slash(channel, "guess", word=secret_of(bot, board))
    await until_shown(card, "1/6 **Bob**")
    await ann.press(await ann.slash(channel, "giveup"), "Give up")
    assert "**Bob** won" in (await channel.message("The match is over")).text
    assert "**Bob** won" in card.text


@pytest.mark.asyncio(loop_scope="module")
async def test_no_lobby_opens_where_only_its_starter_would_see_it(bot, discord, ann):
    guild = discord.guild(has_bot=False)
    guild.permit(ann, use_external_apps=False)
    assert "Nobody else would see" in (await ann.slash(guild.channel(), "match")).text
