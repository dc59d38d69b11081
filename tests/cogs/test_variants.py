"""Code Breaker, Bulls and Cows, Jotto and Lingo."""

import re

import pytest

import wordlists

GAMES = {
    "colours": (
        "rgbb",
        "rbyg",
        "🔴🔵🟡🟢\N{EM SPACE}`1+2`",
        "Code Breaker 2/10\n\n⚫⚪⚪➖\n⚫⚫⚫⚫",
    ),
    "bulls": (
        "rain",
        "rank",
        "`RANK`\N{EM SPACE}`2+1`",
        "Bulls and Cows 2/10\n\n⚫⚫⚪➖\n⚫⚫⚫⚫",
    ),
    "jotto": ("crane", "caner", "`CANER`\N{EM SPACE}**5 shared**", "Jotto 2/20\n\n⚪⚪⚪⚪⚪\n🟩"),
    "lingo": ("crane", "cabin", "🟩🟨⬛⬛🟨 `CABIN`", "Lingo 2/5\n\n🟩🟨⬛⬛🟨\n🟩"),
}


async def start(world, player, rules, secret, **options):
    world.draw(secret)
    return await player.slash("variant", rules=rules, **options)


@pytest.mark.parametrize("rules", GAMES)
async def test_each_variant_from_help_to_review(world, ann, rules):
    secret, miss, row, summary = GAMES[rules]
    title = summary.split(" 2/")[0]
    games = await ann.press(await ann.slash("help"), "Other games")
    assert f"rules:{rules}" in await ann.press(games, title)
    await start(world, ann, rules, secret)
    assert row in await ann.guess(miss)
    await world.restart()
    assert "still fit" in await ann.slash("hint")
    assert "got it in 2" in await ann.guess(secret)
    assert f"Word Code: {summary}" in await ann.slash("share")
    assert (await ann.slash("review")).text.count("Skill **") == 2
    stats = await ann.slash("stats")
    assert "**Ann**\nPlayed **0**" in stats
    assert f"**{title}**\nPlayed **1**" in stats
    assert "Nobody is on this board" in await ann.slash("leaderboard")


@pytest.mark.slow
async def test_the_longest_game_is_lost_and_reviewed_in_a_dm(world, ann):
    await ann.slash("settings", theme="text")
    await start(world, ann.dm, "jotto", "zebra")
    for word in wordlists.secrets(5)[::90][:20]:
        board = await ann.dm.say(word)
    assert "Out of guesses" in board
    assert (await ann.dm.press(board, "Review")).text.count("Skill **") == 20


async def test_the_standard_game_is_no_variant(world):
    rules = world.bot.tree.get_command("variant").get_parameter("rules")
    assert [choice.value for choice in rules.choices] == [*GAMES, "double", "quad", "dodger"]


async def test_lingo_gives_the_first_letter(world, ann):
    assert "starts with **C**" in await start(world, ann, "lingo", "crane")


async def test_with_counts_the_tracker_says_only_what_was_tried(world, ann):
    await start(world, ann, "bulls", "rain")
    assert "Tried: A K N R\nUntried: B C" in await ann.guess("rank")


async def test_colours_are_tapped_in_private_and_played_in_public(world, ann):
    keypad = await ann.press(await start(world, ann, "colours", "rgbb"), "R")
    assert keypad.private
    for key in ("G", "Y", "Undo", "B"):
        await ann.press(keypad, key)
    assert "🔴🟢🔵🔳" in keypad
    await world.restart()
    await ann.press(keypad, "B")
    board = await ann.press(keypad, "Enter")
    assert not board.private
    assert "got it in 1" in board


@pytest.mark.parametrize("typed", ["R G B _", "🔴🟢🔵➖", "🟥 🟩 🟦 x", "Red, green, blue, blank"])
async def test_colours_are_typed_as_letters_emoji_or_names(world, ann, typed):
    await start(world, ann.dm, "colours", "rgbx", blanks=True)
    assert "got it in 1" in await ann.dm.say(typed)


async def test_colours_need_no_colour_vision_in_the_other_themes(world, ann):
    await start(world, ann.dm, "colours", "rgbb")
    await ann.slash("settings", theme="high-contrast")
    assert "`RBYG`\N{EM SPACE}`1+2`" in await ann.dm.say("rbyg")
    await ann.slash("settings", theme="text")
    board = await ann.dm.slash("board")
    assert "red, blue, yellow, green: 1 right, 2 elsewhere." in board
    assert board.buttons[0] == "Red"


async def test_a_peg_that_the_game_lacks_costs_no_turn(world, ann):
    await start(world, ann, "colours", "royg", colours=4, duplicates=False)
    assert "no blue peg" in await ann.guess("royb")
    assert "no duplicates" in await ann.guess("rroy")
    assert "10 guesses left" in await ann.slash("board")


async def test_options_that_do_not_belong_are_refused_with_the_reason(ann):
    for options, reason in [
        ({"rules": "bulls", "blanks": True}, "no `blanks` option"),
        ({"rules": "colours", "length": 5, "colours": 4, "duplicates": False}, "can't all differ"),
        ({"rules": "colours", "hard": True}, "no hard mode"),
        ({"rules": "jotto", "length": 4}, "5 letters"),
    ]:
        assert reason in await ann.slash("variant", **options)
    assert "no hard mode" in await ann.slash("race", rules="bulls", hard=True)
    assert "No game is open" in await ann.slash("board")


async def test_a_variant_as_a_challenge_and_as_a_race(world, ann, bob):
    card = await ann.challenge("🔴🟢🔵🔵", opponent=bob, rules="colours")
    await bob.press(card, "Accept")
    await bob.guess("rgbb")
    assert "Word Code: Code Breaker 1/10" in card
    assert re.search(r"Par \*\*[1-6]", card.text)

    world.draw("crane")
    assert "starts with **C**" in await bob.press(await ann.slash("race", rules="lingo"), "Join")
    await bob.guess("crane")
    assert "Nobody is on this board" in await ann.slash("leaderboard", board="challenges")


async def test_a_game_of_pegs_speaks_of_pegs_and_codes(world, ann, bob):
    board = await start(world, ann, "colours", "rgby")
    stale = world.post_button(world.channel, "Guess", board.button_id("Guess"))
    assert "takes 4 pegs, not 3" in await ann.guess("rgb")
    await ann.guess("rgby")
    assert "the code was already found" in await bob.fill(stale, "Guess", "rrgg")
