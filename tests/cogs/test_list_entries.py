"""A list's entries are played and shown as their author wrote them."""

import json

import pytest


async def play(world, admin, player, entry, **options):
    await admin.add_list("Terms", entry, **options)
    return await player.slash("play", list="Terms")


@pytest.mark.parametrize(
    ("entry", "shape", "typed"),
    [
        ("cell wall", "`•••• ••••` (4, 4)", "cellwall"),
        ("cell wall", "`•••• ••••` (4, 4)", "Cell  Wall"),
        ("mother-in-law", "`••••••-••-•••` (6, 2, 3)", "mother in law"),
        ("o’clock", "`•'•••••` (1, 5)", "o'clock"),
        ("natural selection", "`••••••• •••••••••` (7, 9)", "natural selection"),
    ],
)
async def test_gaps_are_shown_and_may_be_typed(world, ann, admin, entry, shape, typed):
    board = await play(world, admin, ann, entry)
    assert shape in board
    assert f"The word was **{entry.upper()}**" in await ann.fill(board, "Guess", typed)


async def test_a_phrase_is_checked_word_by_word(world, ann, admin):
    await admin.slash("server block", word="moon")
    await play(world, admin, ann, "cell wall")
    assert "9 guesses left" in await ann.guess("blue door")
    assert "8 guesses left" in await ann.guess("elephant")
    assert "isn't in the word list" in await ann.guess("qqqq door")
    assert "isn't allowed" in await ann.guess("blue moon")
    assert "takes 8 letters, not 6" in await ann.guess("red car")
    assert "don't fit this board" in await ann.guess("thank you")


@pytest.mark.bot(read_messages=True)
async def test_chat_in_a_game_channel_is_no_guess(world, ann, bob, admin):
    await admin.add_list("Terms", "cell wall\nfood webs\nnotables")
    world.draw("cellwall")
    await admin.slash("server channel", game=True, list="Terms")
    for chat in ("good game", "no tables", "thank you", "is it cell wall"):
        assert await ann.say(chat) is None
    assert not world.sql("SELECT 1 FROM guesses")
    await ann.say("food webs")
    await bob.say(f"<@{world.bot.user.id}> blue door")
    await ann.say("Cell wall")
    played = world.sql("SELECT code FROM guesses ORDER BY turn")
    assert played == [("foodwebs",), ("bluedoor",), ("cellwall",)]


async def test_accents_are_kept_wherever_the_word_is_shown(world, ann, bob, admin):
    await admin.add_list("Terms", "el murciélago", language="es")
    race = await ann.slash("race", list="Terms")
    await bob.press(race, "Join")
    assert "EL MURCIÉLAGO" in await bob.guess("elmurcielago")
    await ann.press(race, "Close")
    assert "EL MURCIÉLAGO" in race
    results = await admin.slash("list results", name="Terms")
    assert "el murciélago" in results and "el murciélago" in (await results.file())[1].decode()
    _, data = await (await bob.slash("privacy export")).file()
    assert json.loads(data)["games"][0]["secret"] == "el murciélago"


async def test_entries_with_the_same_letters_are_both_drawn(world, ann, admin):
    await play(world, admin, ann, "word,clue\npapá,father\npapa,potato", language="es")
    first = await ann.guess("papa")
    await ann.press(first, "Play again")
    shown = first.text + (await ann.guess("papa")).text
    assert all(each in shown for each in ("PAPÁ", "PAPA", "father", "potato"))


@pytest.mark.parametrize(
    "word", ["mitochondria", "photosynthesis", "characterisation", "cell wall"]
)
async def test_help_with_what_no_dictionary_has(world, ann, admin, word):
    await play(world, admin, ann, word)
    hint = await ann.slash("hint")
    assert f"letter 1 is **{word[0].upper()}**" in await ann.press(hint, "Best guess (assisted)")
    assert "Review" not in (await ann.guess(word)).buttons
    assert "can't rate that game" in await ann.slash("review")


async def test_a_game_of_counts_skips_the_longest_entries(admin):
    await admin.add_list("Terms", "photosynthesis")
    assert "wrong length" in await admin.slash("race", list="Terms", rules="bulls")
