"""Each failure is logged with its server and channel, and is counted once."""

import re

import pytest


def errors(world, cause):
    return world.bot.metrics.registry.get_sample_value("wordcode_errors_total", {"cause": cause})


def place(world):
    return f"server {world.guilds[0].id}, channel {world.channel.id}"


def broken(*_, **__):
    raise KeyError("private")


@pytest.mark.logs_errors
async def test_a_bug_gives_the_player_a_reference_to_its_entry(world, ann, monkeypatch, caplog):
    await ann.play("mist")
    before = errors(world, "bug")
    monkeypatch.setattr("bot.game.rules.mark", broken)
    (reference,) = re.findall(r"reference `(\w{6})`", (await ann.guess("area")).text)
    assert f"guess failed: KeyError [{place(world)}, reference {reference}]" in caplog.text
    assert errors(world, "bug") == before + 1


@pytest.mark.logs_errors
async def test_a_bug_in_background_work_is_placed_and_counted(world, admin, monkeypatch, caplog):
    before = errors(world, "bug")
    monkeypatch.setattr("bot.chat.channels.game_channel.board", broken)
    await admin.slash("server channel", game=True)
    entries = caplog.text.count(f"Posting a board failed: KeyError [{place(world)},")
    assert errors(world, "bug") - before == entries > 0


@pytest.mark.logs_errors
async def test_a_bug_in_a_listener_is_placed(world, ann, caplog):
    world.bot.message_handlers.append(broken)
    await ann.post("hello")
    assert f"on_message failed: KeyError [{place(world)}," in caplog.text


async def test_a_refused_delivery_is_placed_and_counted(world, admin, caplog):
    before = errors(world, "discord")
    world.refuse("POST", "/channels/*/messages", status=403, code=50013)
    await admin.slash("server channel", game=True)
    assert f"board failed: Discord answered 403 (code 50013) [{place(world)}]" in caplog.text
    assert errors(world, "discord") == before + 1
