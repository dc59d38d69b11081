"""Custom secrets, long words and meanings."""

import pytest

import wordlists
from wordlists.word_list import ENGLISH_WORDS


async def test_a_custom_secret(ann, bob):
    card = await ann.challenge("Zelda", custom=True)
    board = await bob.press(card, "Accept")
    assert all("may not be in the dictionary" in each for each in (card, board))
    assert "isn't in the word list" in await bob.guess("zeldo")
    board = await bob.guess("zebra", "zelda")
    assert "The word was **ZELDA**." in board and "Par" not in board
    assert "Nobody is on this board" in await bob.slash("leaderboard", board="challenges")


async def test_an_unlisted_word_is_offered_as_a_custom_secret(world, ann):
    await ann.slash("challenge")
    offer = await ann.dm.say("zelda")
    assert "isn't in the word list" in offer and world.public() == []
    assert "`ZELDA`" in await ann.dm.press(offer, "Use it anyway")
    assert "custom secret" in world.public()[-1]
    offer = await ann.dm.say("hyrule")
    assert "would be a custom secret" in offer
    assert "`HYRULE`" in await ann.dm.press(offer, "Make it a challenge")


@pytest.mark.parametrize("custom", [True, False])
@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("retard", "isn't allowed"),
        ("zelda", "isn't allowed"),
        ("ab", "3 to 11"),
        ("a" * 12, "3 to 11"),
    ],
)
async def test_what_a_custom_secret_cannot_be(ann, admin, custom, word, reason):
    await admin.slash("server block", word="zelda")
    await ann.slash("challenge", custom=custom)
    refusal = await ann.dm.say(word)
    assert reason in refusal and refusal.buttons == []


async def test_pegs_cannot_be_custom(ann):
    assert "without words" in await ann.slash("challenge", rules="colours", custom=True)


@pytest.mark.parametrize("length", range(7, 12))
async def test_a_long_word(ann, length):
    secret, miss = wordlists.secrets(length)[:2]
    assert f"{length} letters" in await ann.play(secret, miss)
    assert "best guess is" in await ann.press(await ann.slash("hint"), "Best guess (assisted)")
    assert "Skill" in await ann.press(await ann.guess(secret), "Review")


async def test_only_english_has_long_words(ann, admin):
    assert "3 to 6 letters" in await ann.slash("play", length=7, language="es")
    await admin.slash("server settings", length=9)
    assert "4 letters" in await ann.slash("play", language="es")


async def test_the_meaning_is_as_secret_as_the_word(ann):
    meaning = ENGLISH_WORDS.meaning("rain")
    board = await ann.play("rain", "area")
    assert not board.reveals(meaning) and not (await ann.slash("hint")).reveals(meaning)
    board = await ann.guess("rain")
    assert f"Meaning: {meaning}" in board
    assert not (await ann.press(board, "Share")).reveals(meaning)


async def test_a_phrases_shape_is_spelled_out_in_the_text_theme(ann, admin):
    await admin.add_list("Terms", "ohm's by-law")
    await ann.slash("settings", theme="text")
    board = await ann.press(await ann.slash("play", list="Terms"), "My view")
    assert "3 letters, apostrophe, 1 letter, space, 2 letters, hyphen, 3 letters" in board
