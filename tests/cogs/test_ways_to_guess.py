"""The welcome, `/help` and the boards name a way of guessing that works where they are shown."""

import pytest

from tests.cogs.test_welcome import join


@pytest.mark.bot(read_messages=True)
async def test_with_message_content_players_are_told_to_type(world, ann, admin):
    assert "just type their words" in (await join(world))[0]
    assert "in a game channel, just type" in await ann.slash("help")
    await admin.slash("server channel", game=True)
    assert "Type your guess in this channel" in world.public()[-1]
    assert "In this channel's game, just type" in await ann.slash("help")
    daily = await ann.slash("daily")
    assert "press `Guess` or use </guess:" in daily and "type your" not in daily.text.lower()


async def test_without_it_they_are_told_to_reply(world, ann, admin):
    (welcome,) = await join(world)
    assert "reply to the board" in welcome and "just type" not in welcome
    assert "In a game channel, reply to the board" in await ann.slash("help")
    await admin.slash("server channel", game=True)
    assert "reply to this board" in world.public()[-1]
    assert "In this channel's game, reply to the board" in await ann.slash("help")


async def test_in_a_dm_they_just_type(ann):
    assert "just type your word here" in await ann.dm.slash("help")
    assert "Just type your guesses here" in await ann.dm.slash("play")
    assert "Just type your guesses here" in await ann.dm.slash("daily")
