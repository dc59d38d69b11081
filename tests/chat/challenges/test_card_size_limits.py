"""Discord shows the whole of the largest card, `Results` page and solution."""

import itertools

import pytest

import wordlists
from bot.chat.challenges.standings import MAX_LISTED
from bot.chat.drawing.text import markdown_nodes, size

pytestmark = pytest.mark.slow

NAME = "🎉" * 3 + "*" * 29
PEGS = ["".join(each) for each in itertools.islice(itertools.product("roygb", repeat=6), 13)]
GAMES = {
    "word": ({"guesses": 12}, wordlists.secrets(6)[:13]),
    "colours": ({"rules": "colours", "guesses": 12}, PEGS),
    "jotto": ({"rules": "jotto"}, wordlists.secrets(5)[:21]),
}


def assert_not_cut(seen):
    description = seen.message.embeds[0].description
    assert size(description) <= 4096 and markdown_nodes(description) < 190


@pytest.mark.parametrize("game", GAMES)
async def test_the_largest_card_and_its_results(world, game):
    options, (secret, *misses) = GAMES[game]
    setter, loser, *winners = (world.player(NAME) for _ in range(MAX_LISTED + 3))
    card = await setter.challenge(secret, clue="🎉*" * 50, **options)
    for player in [*winners, loser]:
        await player.press(card, "Accept")
        await player.guess(*misses if player is loser else [secret])
    assert_not_cut(card)
    page = await setter.press(card, "Results")
    while True:
        assert_not_cut(page)
        if page.stored.components[0]["components"][-1]["disabled"]:
            break
        await setter.press(page, "Next")


async def test_the_longest_solution(ann):
    assert_not_cut(await ann.slash("solve", clues=", ".join(["fizzed BBBBBB"] * 20)))


@pytest.mark.parametrize("length", [3, 4, 5, 6])
async def test_the_example_in_the_form_for_a_row_fits_a_word(ann, length):
    form = await ann.open_form(await ann.slash("solve", length=length), "Add a row")
    example = form.modal["components"][0]["component"]["placeholder"]
    assert "Likeliest" in await ann.submit(form, example)
