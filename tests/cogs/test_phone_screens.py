"""What keeps a board readable on a narrow screen."""

import pytest


async def test_each_letter_of_a_long_word_is_beside_its_mark(ann):
    board = await ann.play("development", "information")
    assert "`⬛I 🟨N ⬛F 🟨O ⬛R 🟨M`\n\N{EM SPACE}`⬛A 🟨T ⬛I ⬛O ⬛N`" in board
    assert "🟩 `_ _ _ _ _ _ _ _ _ N _`" in await ann.guess("engineering")


async def test_known_letters_show_their_places_and_a_second_copy(ann):
    assert "🟩 `RAI_`\n⬛ L\n" in await ann.play("rain", "rail")
    assert "🟩 `_E___`\n🟨 E S\n" in await ann.dm.play("seven", "geese")


async def test_the_small_print_about_rounds_is_only_on_the_empty_board(world, ann):
    world.draw("crane")
    await world.player("Admin", manage_guild=True).slash("server channel", game=True, length=5)
    board = world.public()[-1]
    assert "new round starts" in board and "reply to this board" in board
    for word in ("moist", "crane"):
        await ann.guess(word)
        assert "-#" not in world.public()[-1]


async def test_the_small_print_about_grids_is_only_on_the_empty_board(world, ann):
    admin = world.player("Admin", manage_guild=True)
    await admin.slash("server settings", recap_channel=world.channel)
    world.draw("crane")
    assert "grid:False" in await ann.daily()
    for word in ("moist", "crane"):
        assert "grid:False" not in await ann.guess(word)


@pytest.mark.parametrize("game_channel", [True, False])
async def test_a_themed_copy_comes_after_the_standard_board(world, ann, bob, game_channel):
    world.draw("crane")
    if game_channel:
        await world.player("Admin", manage_guild=True).slash("server channel", game=True, length=5)
    else:
        await ann.play("crane")
    await bob.slash("settings", theme="high-contrast")
    for word, guess in (
        ("crate", bob.guess),
        ("crave", lambda word: bob.fill(bob.sees()[-1], "Guess", word)),
        ("craze", lambda word: bob.fill(world.public()[-1], "Guess", word)),
    ):
        await guess(word)
        copy = bob.sees()[-1]
        assert copy.private and f"🟧🟧🟧⬛🟧 `{word.upper()}`" in copy
        assert f"🟩🟩🟩⬛🟩 `{word.upper()}`" in world.public()[-1]
