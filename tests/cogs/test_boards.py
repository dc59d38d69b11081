"""A channel shows one current board for each game, whichever way the guesses come."""

import pytest

from bot.chat.channels.recovery import WORDS_MISSED

MESSAGE = r"/channels/\d+/messages/\d+"


def boards(world, channel=None):
    return [each for each in world.public(channel) if each.message.embeds]


@pytest.mark.parametrize("where", ["channel", "DM"])
async def test_the_last_message_is_edited_in_place(world, ann, where):
    player = ann if where == "channel" else ann.dm
    board = await player.play("rain")
    assert "isn't in the word list" in await player.fill(board, "Guess", "aeio")
    await player.fill(board, "Guess", "area")
    assert [each.id for each in boards(world, player.channel)] == [board.id]
    assert "`AREA`" in board and world.calls("DELETE", MESSAGE) == []


async def test_a_board_that_chat_has_passed_is_replaced_by_a_plain_message(world, ann, bob):
    board = await ann.play("rain")
    await bob.post("Try a word with many vowels")
    newer = await ann.fill(board, "Guess", "area")
    assert [each.id for each in boards(world)] == [newer.id] != [board.id]
    assert newer.message.message.interaction_metadata is None and "`AREA`" in newer


@pytest.mark.parametrize("restart", [False, True])
async def test_an_old_board_is_remembered_until_it_is_gone(world, ann, restart):
    await ann.play("rain")
    world.refuse("DELETE", "/channels/*/messages/*", times=2)
    await ann.guess("area")
    assert len(boards(world)) == 2
    if restart:
        await world.restart()
    for _ in range(4):
        await world.wait(minutes=1)
    assert len(boards(world)) == 1
    assert world.sql("SELECT * FROM old_boards") == []


async def test_a_deleted_board_is_not_deleted_again(world, ann):
    await ann.play("rain", "area", "bolt")
    await world.wait(minutes=2)
    assert len(world.calls("DELETE", MESSAGE)) == 2


@pytest.mark.parametrize("label", ["Hint", "Give up", "Guess"])
async def test_a_private_copy_catches_up_when_it_is_used(world, ann, bob, label):
    copy = await bob.press(await ann.play("rain"), "My view")
    await ann.guess("rain")
    notice = await (bob.fill(copy, label, "area") if label == "Guess" else bob.press(copy, label))
    assert "That game is over" in notice
    assert "got it in 1" in copy and "Guess" not in copy.buttons


async def test_a_player_with_a_theme_gets_it_after_each_guess(world, ann, bob):
    await bob.slash("settings", theme="high-contrast")
    await ann.play("rain")
    copy = await bob.guess("ribs")
    assert copy.private and "🟧🟦⬛⬛" in copy
    assert "🟩🟨⬛⬛" in boards(world)[-1]
    assert not (await ann.guess("area")).private


async def test_taps_on_a_shared_keypad_add_up_to_one_row_for_each_player(world, ann, bob):
    world.draw("rgbb")
    board = await ann.slash("variant", rules="colours")
    assert "Tap the pegs" in await ann.press(board, "Enter")
    for key in ("R", "G", "Y", "Undo", "B", "B", "O"):
        await bob.press(board, "P")
        copy = await ann.press(board, key)
    assert "🔴🟢🔵🔵" in copy
    assert [each.id for each in ann.sees() if each.private and each.buttons] == [copy.id]
    await ann.press(board, "Enter")
    assert "Ann got it in 1" in boards(world)[-1]


@pytest.mark.parametrize("resend", [False, True])
async def test_a_board_that_a_reply_is_about_to_show_is_not_posted_ahead_of_it(
    world, ann, monkeypatch, resend
):
    await ann.play("rain")
    channel_boards, usual = world.bot.channel_boards, world.bot.boards.show_guess
    posts, posted_ahead = r"/channels/\d+/messages", []

    async def check_the_channel_first(request, board):
        channel_boards.refresh(world.channel.id, resend=resend, note=WORDS_MISSED)
        await channel_boards.wait_until_sent(world.channel.id)
        posted_ahead.extend(world.calls("POST", posts))
        await usual(request, board)

    monkeypatch.setattr(world.bot.boards, "show_guess", check_the_channel_first)
    await ann.guess("area")
    await world.wait(seconds=2)

    [board] = boards(world)
    assert "`AREA`" in board and ("missed some words" in board) == resend
    assert posted_ahead == [] and len(world.calls("POST", posts)) == resend
