"""Double and Quad."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from wordlists.languages import language_codes

WORDS = ("crane", "moist", "bread", "lunch")


async def quad(world, player):
    world.draw(*WORDS)
    return await player.slash("variant", rules="quad")


async def test_each_boards_finder_scores(world, ann, bob):
    board = await quad(world, ann)
    assert "Find all four words" in board and not any(map(board.reveals, WORDS))
    await ann.guess("trace")
    board = await bob.guess("crane")
    assert "Board 1: CRANE, found in 2\nBoard 2: `_____` · elsewhere: T" in board
    attachment, data = await board.file()
    assert "Board 3: blank R blank blank blank · elsewhere: A E" in attachment.description
    assert Image.open(BytesIO(data)).width == 800
    await ann.guess("moist", "bread")
    board = await bob.guess("lunch")
    assert (
        "All found in 5 guesses!**\nBob scored: +19 points" in board
        and "was found by Ann in 3" in board
    )
    points = dict(world.sql("SELECT player_id, points FROM results"))
    assert points[bob.id] == 11 + 8 and points[ann.id] > 10 + 9
    assert "Word Code: Quad 5/9\n\n2️⃣3️⃣\n4️⃣5️⃣" in await bob.press(board, "Share")
    assert "**Quad**\nPlayed **1** · Won **1**" in await ann.slash("stats")


async def test_all_boards_must_be_found(world, ann):
    world.draw("crane", "moist")
    await ann.dm.slash("variant", rules="double")
    board = await ann.dm.guess("crane", "bread", "lunch", "spike", "gawky", "fjord", "plumb")
    assert "Out of guesses" in board and "was found in 1" in board and "was not found" in board
    assert "X/7\n\n1️⃣🟥" in await ann.dm.press(board, "Share")
    assert "Won **0** (0%) · Points **12**" in await ann.slash("stats")


async def test_without_attach_files_and_in_the_text_theme_the_boards_are_text(world, ann):
    no_files = {world.guilds[0].me: discord.PermissionOverwrite(attach_files=False)}
    ann = ann.at(world.new_channel(overwrites=no_files))
    await quad(world, ann)
    board = await ann.guess("crane", "trace")
    assert (
        "`➖➖➖➖➖ 🟨⬛⬛⬛⬛`\n`⬛🟩🟨⬛🟨 ⬛⬛⬛🟩⬛`\n`TRACE`" in board
        and not board.message.attachments
    )
    await ann.slash("settings", theme="text")
    await quad(world, ann.dm)
    board = await ann.dm.say("crane")
    assert "Board 2: all absent. Board 3: right: R" in board and not board.message.attachments


@pytest.mark.bot(read_messages=True)
async def test_a_game_channel_and_a_form_keep_one_picture(world, ann, admin):
    world.draw("crane", "moist")
    await admin.slash("server channel", game=True, rules="double")
    board = await ann.say("trace")
    assert len((await ann.fill(board, "Guess", "crane")).message.attachments) == 1
    assert "All found in 3" in await ann.say("moist")
    await world.wait(seconds=10)
    assert "Find both words" in world.public()[-1]


@pytest.mark.slow
async def test_a_race_with_a_hint_a_review_and_results(world, ann, bob):
    world.draw(*WORDS)
    race = await ann.slash("race", rules="quad")
    await bob.press(race, "Join")
    await bob.guess("crane")
    hint = await bob.slash("hint")
    assert "Board 2: " in hint and "Board 1: " not in hint
    assert "best guess is" in await bob.press(hint, "Best guess (assisted)")
    assert "Skill" in await bob.press(await bob.guess(*WORDS[1:]), "Review")
    assert "`LUNCH`" in await bob.press(race, "Results") and not race.reveals("lunch")
    await ann.press(race, "Close")
    assert all(map(race.reveals, WORDS))


@pytest.mark.parametrize("code", language_codes())
async def test_every_language_is_drawn(ann, code):
    for rules in ("double", "dodger"):
        assert "guesses left" in await ann.slash("variant", rules=rules, language=code)
        await ann.give_up()


async def test_what_makes_no_sense_is_refused_with_the_reason(ann, admin):
    assert "several secrets" in await ann.slash("challenge", rules="double")
    assert "no hard mode" in await ann.slash("race", rules="quad", hard=True)
    assert "always has 9 guesses" in await ann.slash("race", rules="quad", guesses=6)
    await admin.add_list("Ours", "crane")
    assert "several secrets" in await ann.slash("race", rules="quad", list="Ours")
