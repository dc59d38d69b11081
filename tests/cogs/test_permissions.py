"""Checks that the bot makes for itself, even where Discord usually hides the command or button."""

import pytest

NEEDS_PERMISSION = "Manage Server"


@pytest.mark.parametrize("command", ["server settings", "server import", "server reset"])
async def test_server_commands_need_manage_server_even_if_offered_to_all(world, command):
    world.offer_commands_to_everyone()
    moderator = world.player("Mod", manage_messages=True)
    refusal = await moderator.slash(command)
    assert refusal.private
    assert NEEDS_PERMISSION in refusal


async def test_a_refused_change_leaves_the_servers_settings_alone(world, ann):
    world.offer_commands_to_everyone()
    assert NEEDS_PERMISSION in await ann.slash("server settings", length=6)
    assert "4 letters" in await ann.slash("play")


async def test_the_reset_button_needs_manage_server_when_it_is_pressed(world, ann, admin):
    await ann.play("rain", "rain")
    question = await admin.slash("server reset")
    copy = world.post_button(world.channel, "Reset", question.button_id("Reset"))
    assert NEEDS_PERMISSION in await ann.press(copy, "Reset")
    assert "Ann" in await ann.slash("leaderboard")


async def test_another_players_delete_button_deletes_nobodys_data(world, ann, bob):
    await ann.play("rain", "rain")
    await bob.play("snow", "snow")
    question = await ann.slash("privacy delete")
    copy = world.post_button(world.channel, "Delete", question.button_id("Delete"))
    assert "/privacy delete" in await bob.press(copy, "Delete")
    for player in (ann, bob):
        assert "Points **12**" in await player.slash("stats")


async def test_a_shared_games_button_works_only_in_its_own_channel(world, ann):
    board = await ann.play("rain", "area")
    elsewhere = world.new_channel()
    copy = world.post_button(elsewhere, "Guess", board.button_id("Guess"))
    refusal = await ann.at(elsewhere).fill(copy, "Guess", "rain")
    assert refusal.private
    assert "another channel" in refusal
    assert "9 guesses left" in await ann.slash("board")


async def test_a_private_games_button_works_only_for_its_player(world, ann, bob):
    world.draw("crane")
    board = await ann.daily("slate")
    copy = world.post_button(world.channel, "Guess", board.button_id("Guess"))
    assert "someone else's game" in await bob.fill(copy, "Guess", "crane")
    assert "5 guesses left" in await ann.slash("daily")
