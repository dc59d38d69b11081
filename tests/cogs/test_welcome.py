"""The welcome, the panel that sets a server up, and `/help`."""

import re

import discord
import pytest
from discord import app_commands


async def join(world):
    """Tell the bot that it has just been added, and return what is then in the first channel."""
    with world.env._bot_scope():
        world.bot.dispatch("guild_join", world.bot.get_guild(world.guilds[0].id))
    await world.env.settle()
    return world.public()


def denied(world, **permissions):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    return world.new_channel(overwrites={world.guilds[0].default_role: overwrite})


async def test_the_bot_says_hello_once_and_each_button_starts_something(world, ann):
    await join(world)
    (welcome,) = await join(world)
    assert welcome.buttons == ["Play", "Daily", "Challenge", "Set up"]
    assert not (await ann.press(welcome, "Play")).private
    assert "Daily 1" in await ann.press(welcome, "Daily")
    assert "Type the word" in (await ann.press(welcome, "Challenge")).buttons


async def test_it_skips_channels_where_it_may_not_post(world):
    closed, open_channel = denied(world, send_messages=True), world.new_channel()
    await world.delete_channel(world.channel)
    world.channel = closed
    assert await join(world) == []
    assert len(world.public(open_channel)) == 1
    assert len(world.calls("POST", r"/channels/\d+/messages")) == 1


async def test_it_says_hello_again_after_being_removed(world):
    server_id = world.guilds[0].id
    await join(world)
    await world.remove_bot(server_id)
    world.channel = await world.add_bot_again(server_id)
    assert len(await join(world)) == 1


async def test_only_a_manager_opens_the_panel_and_two_taps_set_a_server_up(world, ann, admin):
    (welcome,) = await join(world)
    assert "Manage Server" in await ann.press(welcome, "Set up")
    panel, recaps = await admin.press(welcome, "Set up"), world.new_channel()
    await admin.press(panel, "Make this a game channel")
    await admin.choose(panel, "set-recap-channel", recaps)
    assert panel.private and "10 guesses left" in world.public()[-1]
    assert f"Game channels: <#{world.channel.id}>" in panel and f"Recap: <#{recaps.id}>" in panel
    assert "Make this a game channel" not in panel.buttons


async def test_server_settings_is_the_panel(world, ann, admin):
    await ann.slash("stats")
    panel = await admin.slash("server settings")
    await admin.press(panel, "Be quiet elsewhere")
    await admin.press(panel, "Be family friendly")
    assert "Family friendly: **on**" in panel and (await ann.slash("stats")).private
    refusal = await admin.choose(panel, "set-game-channel", denied(world, add_reactions=True))
    assert "I lack: Add Reactions" in refusal


@pytest.mark.parametrize(
    "custom_id",
    ["set-quiet:1", "set-family-friendly:1", "set-game-channel:{}", "set-recap-channel:{}"],
)
async def test_each_control_needs_a_manager(world, ann, custom_id):
    button = world.post_button(world.channel, "Go", f"wc:{custom_id.format(world.channel.id)}")
    assert "Manage Server" in await ann.press(button, "Go")


async def test_another_servers_channel_is_refused(world, admin):
    foreign = await world.new_server()
    button = world.post_button(world.channel, "Go", f"wc:set-recap-channel:{foreign.id}")
    assert "can't find that channel" in await admin.press(button, "Go")


async def test_help_starts_with_how_to_begin_and_mentions_every_command(world, ann):
    page = await ann.slash("help")
    text = page.message.embeds[0].description
    assert text.startswith("**To begin**")
    assert page.buttons == ["Commands", "Rules and scores", "Other games"]
    assert text.count("</") == 4
    text = (await ann.press(page, "Commands")).text
    text += (await ann.press(page, "Managing a server")).text
    listed = re.findall(r"^</([\w ]+):\d+> \w", text, re.MULTILINE)
    commands = world.bot.tree.walk_commands()
    # The page is off here, so its command is left out.
    assert sorted([*listed, "web"]) == sorted(
        each.qualified_name for each in commands if isinstance(each, app_commands.Command)
    )
    assert "A win scores" in await ann.press(page, "Rules and scores")


async def test_a_manager_types_a_place_that_the_menu_lacks(admin):
    panel = await admin.slash("server settings")
    form = await admin.member.select(panel.message, ["elsewhere"], custom_id="wc:set-zone")
    assert "Paulo**" in await admin.submit(form, "Brasil")
    assert "Paulo**" in await admin.slash("server settings")
