"""What those who manage a server can change."""

import discord


async def test_server_commands_are_offered_to_managers_only(world, ann, admin):
    assert "server settings" in admin.member.available_commands(world.channel)
    assert "server settings" not in ann.member.available_commands(world.channel)


async def test_defaults_apply_to_play_in_that_server(ann, admin):
    shown = await admin.slash("server settings", length=5, guesses=6)
    assert "**5** letters, **6** guesses" in shown
    assert "5 letters · 8 guesses" in await ann.slash("play", guesses=8)
    assert "4 letters · 10 guesses" in await ann.dm.slash("play")


async def test_a_player_must_let_others_guess_unless_nobody_comes(world, ann, bob, admin):
    await admin.slash("server settings", in_a_row=2)
    assert "Let someone else guess" in await ann.play("rain", "area", "bolt", "chew")
    await bob.guess("dump")
    assert "Let someone else guess" in await ann.guess("chew", "fuzz", "gosh")
    await world.wait(minutes=10)
    assert "4 guesses left" in await ann.guess("gosh")


async def test_a_recap_channel_that_the_bot_cannot_post_in_is_refused(world, admin):
    closed = {world.guilds[0].me: discord.PermissionOverwrite(send_messages=False)}
    refusal = await admin.slash(
        "server settings", recap_channel=world.new_channel(overwrites=closed)
    )
    assert "Send Messages" in refusal
    assert "Recap: **automatic**" in await admin.slash("server settings")


async def test_reset_takes_one_player_or_all_off_this_servers_boards(world, ann, bob, admin):
    elsewhere = ann.at(await world.new_server())
    await ann.play("rain", "rain")
    await bob.play("snow", "snow")
    await elsewhere.play("mist", "mist")

    await admin.press(await admin.slash("server reset", player=ann), "Reset")
    board = await ann.slash("leaderboard")
    assert "Bob" in board
    assert "Ann" not in board
    await admin.press(await admin.slash("server reset"), "Reset")
    assert "Nobody is on this board" in await ann.slash("leaderboard")
    assert "Ann" in await elsewhere.slash("leaderboard")
    assert "Points **24**" in await ann.slash("stats")


async def test_nothing_from_before_a_reset_counts_again(world, ann, admin):
    world.draw("crane")
    await ann.daily("crane")
    result = await ann.post("Wordle 1,657 1/6\n🟩🟩🟩🟩🟩")
    await world.wait(minutes=1)
    await admin.press(await admin.slash("server reset", player=ann), "Reset")
    await ann.slash("share")
    await ann.menu("Record result", result)
    for board in ("daily", "wordle"):
        assert "Nobody is on this board" in await ann.slash("leaderboard", board=board)


async def test_a_deleted_channel_leaves_the_settings(world, admin):
    doomed = world.new_channel()
    await admin.slash("server settings", recap_channel=doomed, results_channel=doomed)
    await world.delete_channel(doomed)
    assert str(doomed.id) not in await admin.slash("server settings")


async def test_the_recap_cannot_be_both_moved_and_stopped(world, admin):
    both = await admin.slash("server settings", recap_channel=world.channel, stop_recap=True)
    assert "but not both" in both


async def test_the_champions_role_cannot_be_both_given_and_stopped(world):
    owner = world.player("Owner", manage_guild=True, manage_roles=True)
    role = world.guilds[0].create_role("Champion")
    both = await owner.slash("server settings", champion_role=role, stop_champion_role=True)
    assert "but not both" in both
