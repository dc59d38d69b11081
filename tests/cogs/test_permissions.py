"""Checks that the bot makes for itself, even where Discord usually hides the command or button."""

NEEDS_PERMISSION = "Manage Server"


async def test_a_player_who_is_granted_the_server_commands_may_use_them(world, ann):
    world.offer_commands_to_everyone()
    await ann.play("rain", "rain")
    assert "**6** letters" in await ann.slash("server settings", length=6)
    assert "Done" in await ann.press(await ann.slash("server reset"), "Reset")
    assert "Nobody is on this board" in await ann.slash("leaderboard")


async def test_an_old_reset_button_needs_manage_server(world, ann):
    world.offer_commands_to_everyone()
    question = await ann.slash("server reset")
    await world.env.advance_time(16 * 60)
    assert NEEDS_PERMISSION in await ann.press(question, "Reset")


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
