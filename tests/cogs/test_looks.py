"""Tiles, themes, and a quiet channel."""

import re

import pytest

import wordlists
from bot.chat.drawing.pictures.tiles import tiles_of
from bot.game.language import ENGLISH

UPLOADS = r"/applications/\d+/emojis"
SQUARES = re.compile("[🟩🟨🟧🟦⬛⬜🔳]|<:")


@pytest.mark.bot(letter_tiles=True)
async def test_the_largest_board_fits_in_every_theme(world, ann):
    player = world.player("*_" * 16)
    misses = [word for word in wordlists.secrets(6) if word != "planet"][::200][:11]
    board = await player.play("planet", *misses, guesses=12)
    assert board.text.count("<:") == 11 * 6 + 6 + 26
    assert len(re.findall("<:(green|yellow)_", board.text)) > 11

    await ann.slash("settings", theme="high-contrast")
    copy = await ann.press(board, "My view")
    assert copy.private
    assert "<:blue_" in copy
    assert not re.search("<:(green|yellow)_", copy.text)
    await ann.slash("settings", theme="text")
    assert not SQUARES.search((await ann.press(board, "My view")).text)

    board = await player.guess("planet")
    assert board.text.count("<:") == 12 * 6
    for theme in ("standard", "high-contrast", "text"):
        await ann.slash("settings", theme=theme)
        assert "got it in 12" in await ann.press(board, "My view")
    assert "<:" not in await player.slash("share")

    assert len(world.calls("POST", UPLOADS)) == len(tiles_of(ENGLISH))
    await world.restart()
    assert len(world.calls("POST", UPLOADS)) == len(tiles_of(ENGLISH))
    assert "<:" in await ann.slash("play")


async def test_a_board_that_tiles_would_overfill_uses_squares_from_the_start(world, ann):
    world.bot.tiles.uploaded = {name: f"<:{name:x<32}:{'9' * 19}>" for name in tiles_of(ENGLISH)}
    misses = [word for word in wordlists.secrets(6) if word != "planet"][:11]
    assert "<:" not in await ann.play("planet", misses[0], guesses=12)
    assert "<:" not in await ann.guess(*misses[1:])


async def test_refused_uploads_leave_squares_and_are_tried_again(world, ann):
    world.options["letter_tiles"] = True
    world.refuse("POST", "/applications/*/emojis", 400, 30008)
    await world.restart()
    assert "🟨🟨⬛⬛ `AREA`" in await ann.play("rain", "area")
    await world.env.advance_time(3600)
    assert "<:yellow_a:" in await ann.slash("board")


async def test_with_tiles_off_nothing_is_uploaded(world, ann):
    assert "<:" not in await ann.play("rain", "area")
    assert world.calls("POST", UPLOADS) == []


async def test_a_private_board_follows_its_players_theme_and_a_shared_one_does_not(world, ann):
    await ann.slash("settings", theme="high-contrast")
    await ann.play("rain", "ribs")
    assert "🟩🟨⬛⬛" in world.public()[-1]
    assert "🟧🟦⬛⬛" in await ann.dm.play("rain", "ribs")
    await ann.slash("settings", theme="text")
    spoken = await ann.dm.slash("board")
    assert "Guess 1, RIBS: R right, I elsewhere, B absent, S absent." in spoken
    assert "Right: R blank blank blank\nElsewhere: I\nAbsent: B S" in spoken
    for reply in (spoken, await ann.slash("help"), await ann.slash("solve", clues="fuzz GBBB")):
        assert not SQUARES.search(reply.text)


async def test_a_guess_from_a_private_copy_updates_it_and_the_channel(world, ann, bob):
    await bob.slash("settings", theme="text")
    copy = await bob.press(await ann.play("rain"), "My view")
    await bob.fill(copy, "Guess", "area")
    assert "AREA: A elsewhere" in copy
    (board,) = world.public()
    assert "🟨🟨⬛⬛" in board


async def test_a_channel_keeps_one_board_at_its_bottom_for_one_call_a_guess(world, ann, bob):
    board = await ann.play("rain")
    await bob.post("hmm")
    board = await bob.fill(board, "Guess", "area")
    board = await ann.guess("bolt")
    assert [each.text for each in world.public()] == ["hmm", board.text]
    assert len(world.calls("DELETE", r"/channels/.*")) == 2
    assert world.calls("PATCH", ".*") == []


async def test_guess_offers_no_completions(world):
    (word,) = world.bot.tree.get_command("guess").parameters
    assert not word.autocomplete
    assert not word.choices
