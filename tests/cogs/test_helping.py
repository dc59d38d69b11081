"""Everyone who guesses in a shared game shares its win, and helping scores."""

import pytest

from bot.chat.drawing.reply import MAX_DESCRIPTION
from bot.chat.drawing.text import MAX_NODES, markdown_nodes, size, width

BEST = "Best guess (assisted)"


def helpers(board):
    return [line for line in board.text.splitlines() if " helped: " in line]


async def test_the_finished_board_shows_who_got_what(ann, bob, cat):
    await ann.play("rain", "area")
    assert helpers(await bob.guess("raid")) == []
    board = await cat.guess("rain")
    assert "Cat got it in 3!** +10 points" in board
    assert helpers(board) == ["Bob helped: +4 points", "Ann helped: +2 points"]
    assert "Points **4**" in await bob.slash("stats")
    assert "**2** of 3, with 4 points" in await bob.slash("leaderboard", board="games")


async def test_a_guess_that_revealed_nothing_still_shares_the_win(world, ann, bob):
    await ann.play("rain", "look")
    assert helpers(await bob.guess("rain")) == []
    assert "100%" in await ann.slash("stats")
    assert world.sql("SELECT won, points FROM totals WHERE player_id = ?", ann.id) == [(1, 0)]


async def test_the_finder_gets_nothing_for_helping_and_leaves_nothing_to_repeat(ann, bob):
    await ann.play("rain", "raid")
    await bob.guess("rail")
    board = await ann.guess("rain")
    assert "+10 points" in board and helpers(board) == []


async def test_games_that_are_lost_or_given_up_score_nothing(ann, bob):
    await ann.play("rain", guesses=6)
    assert "Out of guesses" in await bob.guess("raid", "area", "look", "cool", "mist", "snow")
    await ann.play("rain")
    await bob.guess("raid")
    await ann.give_up()
    assert "Points **0**" in await bob.slash("stats")


async def test_a_helpers_hint_is_private_and_costs_only_them(world, ann, bob, cat):
    await ann.play("rain", "area")
    await bob.guess("raid")
    before = [each.text for each in world.public()]
    advice = await bob.press(await bob.slash("hint"), BEST)
    assert advice.private and "assisted for you" in advice
    assert [each.text for each in world.public()] == before
    board = await cat.guess("rain")
    assert "+10 points" in board and helpers(board) == ["Ann helped: +2 points"]
    assert "Points **0**" in await bob.slash("stats")


async def test_a_game_that_was_assisted_for_everyone_stays_so(world, ann, bob):
    await ann.play("rain", "area")
    world.store.change("UPDATE games SET assisted = TRUE")
    board = await bob.guess("rain")
    assert "Assisted, so no points" in board and helpers(board) == []


@pytest.mark.bot(letter_tiles=True)
@pytest.mark.parametrize("name", ["W" * 30, "🎉" * 15, "*_" * 15])
async def test_the_longest_list_of_helpers_fits_a_phone(world, ann, name):
    await ann.play("planet", guesses=12)
    for number, word in enumerate(("shrimp", "should", "cobras", "wicked", "purify", "blocks")):
        await world.player(f"{name}{number}").guess(word)
    for number, word in enumerate(("chairs", "mourns", "dismay", "rustic", "orbits")):
        await world.player(f"{number}{name}").guess(word)
    board = await ann.guess("planet")
    description = board.message.embeds[0].description
    assert len(helpers(board)) >= 7
    assert markdown_nodes(description) <= MAX_NODES and size(description) <= MAX_DESCRIPTION
    assert all(width(line.replace("\\", "")) <= 35 for line in helpers(board))
