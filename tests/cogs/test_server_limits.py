"""The limits on a server's channels and bans, and on what an export tells a race's starter."""

import json

import pytest

from bot.storage.queries import bans

pytestmark = pytest.mark.bot(read_messages=True)

RESULT = "Wordle 1,657 1/6\n\n🟩🟩🟩🟩🟩"


def boards(world, channel):
    return [each for each in world.public(channel) if each.message.embeds]


async def test_a_server_can_have_25_game_channels(world, ann, admin):
    *allowed, extra = [world.new_channel() for _ in range(26)]
    for channel in allowed:
        await admin.slash("server channel", game=True, channel=channel)
        assert "Type your guess" in boards(world, channel)[-1]

    refusal = await admin.slash("server channel", game=True, channel=extra)
    assert refusal.private
    assert "A server can have 25 game channels. Turn one off first." in refusal
    await ann.at(extra).post("area")
    assert boards(world, extra) == []
    listed = await admin.slash("server settings")
    assert f"<#{extra.id}>" not in listed
    assert all(f"<#{channel.id}>" in listed for channel in allowed)

    # Changing a channel's rules adds no channel, so it works at the limit.
    world.draw("slate")
    await admin.slash("server channel", game=True, channel=allowed[0], length=5)
    await ann.at(allowed[0]).post("crane")
    assert "`CRANE`" in boards(world, allowed[0])[-1]

    await admin.slash("server channel", game=False, channel=allowed[0])
    await admin.slash("server channel", game=True, channel=extra)
    assert "Type your guess" in boards(world, extra)[-1]


async def test_a_server_can_ban_1000_players(world, ann, bob, cat, admin):
    def ban_999_strangers(tx):
        for player_id in range(1, 1000):
            bans.add(tx.db, world.guilds[0].id, player_id)

    card = await bob.challenge("snow")
    await world.bot.services.write(ban_999_strangers)
    await admin.slash("server ban", player=ann)
    assert "banned" in await ann.slash("play")

    refusal = await admin.slash("server ban", player=bob)
    assert refusal.private
    assert "A server can ban 1,000 players. Unban someone first." in refusal
    assert "`AREA`" in await bob.play("rain", "area")
    assert "Guess" in (await cat.press(card, "Accept")).buttons
    assert "banned" in await ann.slash("play")

    await admin.slash("server unban", player=ann)
    await admin.slash("server ban", player=bob)
    assert "banned" in await bob.slash("play")


async def test_a_server_can_have_25_results_channels(world, ann, bob, admin):
    *allowed, extra = [world.new_channel() for _ in range(26)]
    for channel in allowed:
        await admin.slash("server settings", results_channel=channel)
    assert (await ann.at(allowed[-1]).post(RESULT)).reactions == ["✅"]
    before = (await admin.slash("server settings")).text

    refusal = await admin.slash("server settings", results_channel=extra, length=6)
    assert refusal.private
    assert "I read results in at most 25 channels of a server." in refusal
    assert (await bob.at(extra).post(RESULT)).reactions == []
    assert (await admin.slash("server settings")).text == before

    await admin.slash("server settings", results_channel=extra, stop_results=allowed[0])
    assert (await bob.at(extra).post(RESULT)).reactions == ["✅"]


async def export(player):
    _, content = await (await player.slash("privacy export")).file()
    return content.decode()


async def test_an_export_hides_a_races_secret_from_a_starter_who_never_played(world, ann, bob):
    world.draw("mist")
    card = await ann.slash("race")
    await bob.press(card, "Join")
    await bob.guess("mist")
    text = await export(ann)
    (race,) = json.loads(text)["challenges"]
    assert (race["kind"], race["role"], race["secret"]) == ("race", "setter", None)
    assert "mist" not in text.lower()


async def test_an_export_hides_a_races_secret_until_its_starter_finds_it(world, ann):
    world.draw("mist")
    await ann.press(await ann.slash("race"), "Join")
    await ann.guess("area")
    text = await export(ann)
    (game,) = json.loads(text)["games"]
    assert (game["guesses"][0]["guess"], game["secret"]) == ("area", None)
    assert "mist" not in text.lower()

    await ann.guess("mist")
    (game,) = json.loads(await export(ann))["games"]
    assert game["secret"] == "mist"
