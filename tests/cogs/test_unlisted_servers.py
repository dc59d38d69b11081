"""A server that WORDCODE_SERVERS leaves out gets nothing from the bot, and loses nothing."""

import pytest

from bot.hosting.settings import CannotStart, load_settings
from bot.services.play import guessing

RESULT = "Wordle 1,657 1/6\n\n🟩🟩🟩🟩🟩"


async def restart(world, only_servers):
    world.options["only_servers"] = only_servers
    await world.restart()


@pytest.mark.bot(read_messages=True)
async def test_everything_stops_and_then_goes_on_as_it_was(world, ann, bob, admin, caplog):
    world.draw("mount")
    await admin.slash("server channel", game=True)
    await admin.slash("server settings", results_channel=world.channel)
    await ann.post("crane")
    board, chat = world.public()[-1], await bob.post("good morning")
    await restart(world, {1})

    sent = len(world.calls("POST", "/channels/.*"))
    for answer in (await ann.guess("moist"), await ann.press(board, "Hint")):
        assert answer.private and "not one of them" in answer
    assert await ann.complete("settings", "timezone", "Par") == []
    assert (await bob.post("mount")).reactions == (await ann.post(RESULT)).reactions == []
    with world.env._bot_scope():
        world.env.backend.edit_message(chat.channel_id, chat.id, {"content": RESULT})
    await world.wait(seconds=1)
    await world.delete_message(board)
    await world.wait(hours=1)
    assert len(world.calls("POST", "/channels/.*")) == sent
    assert world.calls("PUT", ".*/reactions/.*") == []
    assert caplog.text.count("is not in WORDCODE_SERVERS") == 1
    assert "guesses left" in await world.cat.dm.slash("play")

    await restart(world, {world.guilds[0].id})
    assert any("`CRANE`" in each for each in world.public())


async def test_a_move_from_elsewhere_is_not_shown_in_an_archived_thread(world, ann, monkeypatch):
    ann = ann.at(await world.new_thread())
    await ann.play("rain")
    await restart(world, {1})
    monkeypatch.setattr(world.bot, "get_channel", lambda _: None)
    sent = len(world.calls("POST", "/channels/.*"))
    await world.run_use_case(ann, guessing.guess_here, "rain")
    assert world.sql("SELECT status FROM games") == [("won",)]
    assert len(world.calls("POST", "/channels/.*")) == sent


async def test_its_data_outlasts_the_month_that_a_departed_server_gets(world, ann, admin):
    await admin.slash("server settings", timezone="Asia/Tokyo")
    await restart(world, {1})
    await world.wait(days=40)
    await restart(world, None)
    assert "Tokyo" in await admin.slash("server settings")


@pytest.mark.parametrize("text", ["12,34", " 12 , 34, ", "12 34", "12;34", "12\n34", '["12", 34]'])
def test_ids_are_separated_as_people_type_them(text, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDCODE_SERVERS", text)
    assert load_settings().servers == {12, 34}


@pytest.mark.parametrize("text", ["12, Club", "12,-3", "12 3.4", "12,0", "12," + "9" * 19, ","])
def test_a_bad_id_stops_the_start_and_is_not_repeated(text, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDCODE_SERVERS", text)
    with pytest.raises(CannotStart, match=r"Entry \d of WORDCODE_SERVERS") as raised:
        load_settings()
    assert "Club" not in str(raised.value)


async def test_an_unlisted_server_that_comes_back_from_an_outage_is_not_left(world):
    await restart(world, {1})
    with world.env._bot_scope():
        world.bot.dispatch("shard_connect", 0)
        world.bot.dispatch("guild_join", world.bot.guilds[0])
    await world.wait(seconds=1)
    assert world.calls("DELETE", "/users/@me/guilds/.*") == []
