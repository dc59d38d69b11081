"""The secret that dodges."""

from collections import Counter

import pytest

import wordlists
from bot.game.dodger import Dodger
from bot.game.marks import mark
from bot.game.play import Play
from tests.lexicons import EditedEnglish
from wordlists.word_list import ENGLISH_WORDS


def cornering_guesses():
    """Win by always guessing the first word that still fits."""
    play = Play(Dodger(), " ".join(wordlists.secrets(5)))
    while not play.over:
        play = play.guess(play.answers[0], ENGLISH_WORDS)
    return [row.guess for row in play.rows]


async def test_each_guess_keeps_the_largest_group(ann):
    words = wordlists.secrets(5)
    assert f"{len(words):,} words still fit" in await ann.slash("variant", rules="dodger")
    ((_, left),) = Counter(mark(word, "crane") for word in words).most_common(1)
    assert f"**19 guesses left** · {left} words still fit" in await ann.guess("crane")
    assert f"{left} words still fit" in await ann.slash("hint")
    assert f"{left} words were still possible, such as" in await ann.give_up()


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("crane crank", "GGGGB"),
        ("crank react", "YYGBY"),
        ("react moist", "BBBBB"),
        ("shock touch", "YBBBB"),
        ("lemon ebony", "BBBYY"),
    ],
)
def test_a_tie_goes_to_the_fewest_greens_and_then_the_fewest_yellows(words, marks):
    assert Dodger().move(words, (), "crane").marks == marks


async def test_a_game_survives_a_restart_and_a_new_word_list(world, ann):
    first, *others = cornering_guesses()
    await ann.dm.slash("variant", rules="dodger")
    await ann.dm.say(first)
    world.lexicon = EditedEnglish(guesses=frozenset({"zonal"}), secrets=("zonal",))
    await world.restart()
    hint = await ann.dm.slash("hint")
    assert "here is a letter" in await ann.dm.press(hint, "Best guess (assisted)")
    assert f"got it in {len(others) + 1}" in await ann.dm.guess(*others)


@pytest.mark.slow
async def test_a_race_with_a_hint_and_a_review(ann, bob):
    race = await ann.slash("race", rules="dodger")
    await bob.press(race, "Join")
    assert "best guess is" in await bob.press(await bob.slash("hint"), "Best guess (assisted)")
    board = await bob.guess(*cornering_guesses())
    review = await bob.press(board, "Review")
    assert "Skill **" in review and "Luck **" not in review
    await ann.press(race, "Close")
    assert "The race has closed." in race and "The word was" not in race
    assert "**Dodger**\nPlayed **1** · Won **1**" in await bob.slash("stats")


async def test_a_dodger_cannot_be_set(ann):
    assert "at least 4" in await ann.slash("variant", rules="dodger", guesses=2)
    assert "no secret to set" in await ann.slash("challenge", rules="dodger")
