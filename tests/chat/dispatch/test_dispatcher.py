"""Routing a button or a form to its handler."""

import pytest
import simcord.interactions

from bot.chat.dispatch.actions import Action


def change_interactions(monkeypatch, change):
    """Pass the payload of each later interaction through `change`."""
    usual = simcord.interactions.base_payload

    def changed(*args, **kwargs):
        record, payload = usual(*args, **kwargs)
        change(payload)
        return record, payload

    monkeypatch.setattr(simcord.interactions, "base_payload", changed)


async def test_every_action_has_a_handler(world):
    assert set(world.bot.dispatcher.handlers) == set(Action)


@pytest.mark.parametrize("custom_id", ["wc:no-such-action:1", "wc:share:word", "wc:share"])
async def test_an_unknown_button_gets_a_private_notice_that_points_to_help(world, ann, custom_id):
    message = world.post_button(world.channel, "Old", custom_id)
    notice = await ann.press(message, "Old")
    assert notice.private
    assert "</help:" in notice


@pytest.mark.parametrize("data", [{"name": "retired"}, {"options": []}])
async def test_a_command_from_an_outdated_client_is_explained(ann, monkeypatch, data):
    change_interactions(monkeypatch, lambda payload: payload["data"].update(data))
    notice = await ann.guess("rain")
    assert notice.private and "I no longer know" in notice


async def test_a_channel_that_the_bot_has_not_heard_of_is_refused(world, admin):
    with world.bot_offline():
        channel = world.new_channel()
    notice = await admin.slash("server import", channel=channel)
    assert notice.private and "couldn't read one of those options" in notice


async def test_a_server_without_the_bot_gets_an_invitation_but_privacy_works(
    world, ann, monkeypatch
):
    server_id = str(world.guilds[0].id)
    await ann.play("rain", "rain")
    world.env.backend.emit("GUILD_DELETE", {"id": server_id})
    owners = {"authorizing_integration_owners": {"0": server_id}}
    change_interactions(monkeypatch, lambda payload: payload.update(owners))
    notice = await ann.slash("play")
    assert notice.private and "without adding me" in notice and f"guild_id={server_id}" in notice
    assert b"rain" in (await (await ann.slash("privacy export")).file())[1].lower()
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert str(ann.id) not in world.stored_text()
