"""What boards, forms, hints, reviews and summaries tell a player."""

import re

import pytest

from bot.chat.drawing.text import width

SIX_PEGS = {"rules": "colours", "length": 6}


def placeholder(form):
    return re.search(r"'placeholder': '([^']*)'", str(form.modal))[1]


@pytest.mark.parametrize(
    ("secret", "options"),
    [
        ("gggg", {"colours": 4}),
        ("gggggg", {"colours": 4, "length": 6}),
        ("xgyor", {"colours": 4, "length": 5, "blanks": True, "duplicates": False}),
        ("pbgyor", {"length": 6, "duplicates": False}),
    ],
)
async def test_the_example_in_a_guess_form_is_a_valid_guess(world, ann, secret, options):
    world.draw(secret)
    board = await ann.slash("variant", rules="colours", **options)
    form = await ann.open_form(board, "Guess")
    await ann.submit(form, placeholder(form).split("such as ")[1])
    assert "9 guesses left" in world.public()[-1]


async def test_a_guess_button_that_names_no_colours_opens_a_form_with_no_example(world, ann):
    world.draw("gggg")
    board = await ann.slash("variant", rules="colours", colours=4)
    released_id = board.button_id("Guess").rpartition(":")[0]
    form = await ann.open_form(world.post_button(world.channel, "Guess", released_id), "Guess")
    assert placeholder(form) == "4 pegs as letters or emoji"
    await ann.submit(form, "gggg")
    assert any("got it in 1" in each for each in world.public())


async def test_a_count_board_is_narrow_and_explains_its_numbers(world):
    player = world.player("A player with a very long name")
    world.draw("rroyyg")
    await player.slash("variant", **SIX_PEGS)
    board = await player.guess("rryobb")
    assert "`2+2` means 2 in the right place and 2 elsewhere." in board
    assert "⚫" not in board
    assert width(board.message.embeds[0].description.splitlines()[0]) <= 35


async def test_hints_on_a_shared_board_add_nothing_to_the_channel(world, ann, bob):
    board = await ann.play("rain", "area")
    assert (await bob.press(board, "Hint")).private
    assert len(world.public()) == 1


async def test_a_shared_games_summary_names_the_finder(ann, bob):
    await ann.play("rain", "area")
    summary = await ann.press(await bob.guess("rain"), "Share")
    assert summary.text.startswith("Word Code 2/10\n")
    assert "Found by Bob in a shared game." in summary


async def test_a_long_review_turns_its_pages_in_place(world, ann):
    world.draw("gggggg")
    await ann.slash("variant", colours=4, guesses=20, **SIX_PEGS)
    await ann.guess(*[f"rrr{a}{b}{c}" for a in "ro" for b in "roy" for c in "roy"][:15], "gggggg")
    review = await ann.slash("review")
    on_first_page = review.text.count("Skill **")
    assert "Page 1 of 2" in review
    await ann.press(review, "Next")
    assert "Page 2 of 2" in review
    assert on_first_page + review.text.count("Skill **") == 16
