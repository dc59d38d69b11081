"""A game keeps its word when an upgrade takes that word out of the secrets."""

import re

import pytest

from tests.lexicons import EditedEnglish
from wordlists.word_list import ENGLISH_WORDS

BEST = "Best guess (assisted)"
NEW_SECRETS = ("crank", "moist", "plate", "slate")


async def upgrade(world):
    """Restart with secrets that lack CRANE, which stays an accepted guess."""
    world.lexicon = EditedEnglish(secrets=NEW_SECRETS)
    await world.restart()


async def best_guess(player):
    advice = await player.press(await player.slash("hint"), BEST)
    return re.search("best guess is `([A-Z]+)`", advice.text)[1].lower()


async def test_an_open_game_is_won_and_reviewed(world, ann):
    await ann.play("crane", "moist")
    await upgrade(world)
    board = await ann.guess("crank", "crane")
    assert "in 3" in board
    review = await ann.press(board, "Review")
    assert len(re.findall(r"Skill \*\*\d+", review.text)) == 3
    assert "2 → 1" in review


async def test_hints_lead_to_the_word_once_no_secret_fits(world, ann):
    await ann.play("crane", "moist", "crank")
    await upgrade(world)
    assert "still fit" in await ann.slash("hint")
    assert await best_guess(ann) == "crane"


async def test_todays_daily_keeps_its_word_for_those_who_begin_later(world, ann, bob):
    world.draw("crane")
    await ann.daily("slate")
    await upgrade(world)
    assert "You got it in 1" in await bob.daily("crane")
    assert "You got it in 2" in await ann.guess("crane")


async def test_a_past_daily_keeps_its_word_and_the_next_has_a_listed_one(world, ann, bob):
    world.draw("crane")
    await ann.daily("slate", "crane")
    await world.wait(days=1)
    await upgrade(world)
    assert "You got it in 1" in await bob.daily("crane", number=1)
    assert "Skill **" in await ann.slash("review")
    await ann.daily()
    ((secret,),) = world.sql("SELECT secret FROM puzzles WHERE daily = 2")
    assert secret in NEW_SECRETS


async def test_a_challenges_code_still_opens_its_word(world, ann, bob):
    await ann.dm.slash("challenge", guesses=6)
    code = re.search(r"code:([\w-]+)", (await ann.dm.say("crane")).text)[1]
    await upgrade(world)
    assert "6 guesses left" in await bob.slash("accept", code=code)
    await bob.guess("moist", "crank")
    assert await best_guess(bob) == "crane"
    board = await bob.guess("crane")
    assert "You got it in 3" in board
    assert "Skill **" in await bob.press(board, "Review")


async def test_a_game_of_several_boards_is_advised_and_reviewed(world, ann):
    world.draw("crane", "moist", "plate", "slate")
    await ann.slash("variant", rules="quad")
    await upgrade(world)
    await ann.guess("crank", "moist", "plate", "slate")
    assert await best_guess(ann) == "crane"
    assert "Skill **" in await ann.press(await ann.guess("crane"), "Review")


@pytest.mark.parametrize("won", [True, False])
async def test_a_dodger_is_reviewed_although_its_last_words_were_dropped(world, ann, won):
    world.lexicon = EditedEnglish(secrets=("brave", "crane", "crave", "moist"))
    await world.restart()
    await ann.slash("variant", rules="dodger")
    await ann.guess("moist")
    await upgrade(world)
    assert await best_guess(ann) in ENGLISH_WORDS.guesses(5)
    if won:
        await ann.guess("crave", "crane", "brave")
    else:
        await ann.give_up()
    assert "Skill **" in await ann.slash("review")
