"""A player's data, and a server's."""

import json

from tests.harness.store import SqliteStore

RESULT = "Wordle 1,657 1/6\n\n🟩🟩🟩🟩🟩"


async def delete(player):
    question = await player.slash("privacy delete")
    assert question.private
    assert "Your data is deleted" in await player.press(question, "Delete")


async def test_an_export_holds_the_players_games_but_no_secret_yet_to_find(world, ann, bob):
    await ann.play("rain", "area", "rain")
    world.draw("crane")
    await ann.daily("slate")
    await bob.challenge("mist", opponent=ann)
    await ann.challenge("snow")
    await ann.dm.say(RESULT)
    reply = await ann.slash("privacy export")
    assert reply.private
    data = json.loads((await reply.file())[1])
    assert (data["id"], data["name"]) == (str(ann.id), "Ann")
    ((dm_id,),) = world.sql(f"SELECT id FROM channels WHERE player_id = {ann.id}")
    assert data["dm_channel"] == str(dm_id)
    assert [game["secret"] for game in data["games"]] == ["rain", None]
    assert [guess["guess"] for guess in data["games"][0]["guesses"]] == ["area", "rain"]
    assert [challenge["secret"] for challenge in data["challenges"]] == ["snow", None]
    assert data["wordle"] == [{"number": 1657, "won_in": 1, "hard": False}]


async def test_an_export_holds_a_word_that_waits_for_its_game(world, ann, bob):
    await bob.play("rain")
    world.draw("mist")
    await ann.press(await ann.slash("race"), "Join")
    await ann.slash("play")
    assert "What is it for?" in await ann.guess("snow")
    for player, words in ((ann, ["snow"]), (bob, [])):
        data = json.loads((await (await player.slash("privacy export")).file())[1])
        assert [each["word"] for each in data["waiting_words"]] == words


async def test_exports_are_limited_to_five_a_minute(ann):
    for _ in range(5):
        assert "Here is" in await ann.slash("privacy export")
    assert "5 exports" in await ann.slash("privacy export")


async def test_deletion_leaves_no_trace_and_everyone_elses_games_whole(world, bob, cat):
    zed = world.player("Zebedee")
    await zed.slash("settings", timezone="Paris")
    await zed.play("rain", "area")
    await bob.guess("rain")
    await zed.play("mist", "area")
    theirs = await zed.challenge("snow", clue="From Zebedee")
    await bob.press(theirs, "Accept")
    await bob.guess("snow")
    await cat.press(theirs, "Accept")
    for_them = await bob.challenge("hail", opponent=zed, clue=f"<@{zed.id}>")
    await zed.press(for_them, "Accept")
    await zed.dm.play("wind", "area")
    await zed.dm.say(RESULT)
    await zed.slash("challenge", opponent=bob)

    await delete(zed)

    for trace in (str(zed.id), "zebedee", str(zed.dm.channel.id)):
        assert trace not in world.stored_text()
    if isinstance(world.store, SqliteStore):  # Only SQLite overwrites what it deletes.
        on_disk = b"".join(file.read_bytes() for file in world.store.path.parent.iterdir())
        assert b"zebedee" not in on_disk.lower()
        assert zed.id.to_bytes(8) not in on_disk
    assert "Played **2** · Won **2** (100%) · Points **23**" in await bob.slash("stats")
    assert "`AREA`\N{EN SPACE}someone" in await bob.slash("play")
    assert "You got it in 1" in await cat.guess("snow")
    await world.wait(minutes=1)
    assert not theirs.reveals("Zebedee")
    assert not for_them.reveals("Zebedee")
    assert for_them.buttons == []
    assert "anyone" not in for_them


async def test_deletion_gives_no_second_try_at_an_open_daily_or_race(world, ann, bob):
    world.draw("crane", "rain")
    await ann.daily("crane")
    race = await bob.slash("race")
    await ann.press(race, "Join")
    await ann.give_up()
    own = await ann.challenge("snow")
    await delete(ann)
    assert "had your try" in await ann.press(own, "Accept")
    assert "had your try" in await ann.slash("daily")
    assert "had your try" in await ann.press(race, "Join")
    await world.wait(days=1)
    assert "6 guesses left" in await ann.slash("daily")


async def test_nobody_else_can_bring_a_deleted_player_back(world, ann, bob):
    await delete(ann)
    posted = await ann.post(RESULT)
    assert "only they can record" in await bob.menu("Record result", posted)
    assert "isn't taking challenges" in await bob.slash("challenge", opponent=ann)
    await bob.slash("stats", player=ann)
    assert str(ann.id) not in world.stored_text()
    assert "Recorded" in await ann.menu("Record result", posted)


async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(world, ann):
    other = await world.new_server()
    server_id = world.guild_of(other)
    await ann.play("mist", "mist")
    await ann.at(other).play("rain", "rain")
    await ann.at(other).play("snow", "area")
    await world.remove_bot(server_id)
    await world.wait(days=29)
    await world.restart()
    assert str(server_id) in world.stored_text()
    await world.wait(days=1)
    assert str(server_id) not in world.stored_text()
    assert str(other.id) not in world.stored_text()
    assert "Points **24**" in await ann.slash("stats")
    assert "**Ann** · 12 points" in await ann.slash("leaderboard")


async def test_a_deleted_champion_is_forgotten_even_if_the_role_cannot_be_taken(world, ann):
    owner = world.player("Owner", manage_guild=True, manage_roles=True)
    await owner.slash("server settings", champion_role=world.guilds[0].create_role("Champion"))
    await ann.play("rain", "rain")
    await world.wait(days=4)
    assert world.sql("SELECT player_id FROM champions") == [(ann.id,)]
    world.refuse("DELETE", "/guilds/*/members/*/roles/*", 403, 50013, times=9)
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await world.wait(minutes=1)
    assert world.sql("SELECT * FROM champions") == []
