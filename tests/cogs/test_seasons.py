"""Podiums and the champion role. The clock starts on Thursday 1 January 2026."""

import json
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import pytest

MONDAY = datetime(2026, 1, 5, tzinfo=UTC)


@pytest.fixture
def guild(world):
    return world.guilds[0]


@pytest.fixture
def role(guild, owner):
    """A new role is the lowest, so this one is below the owner's."""
    return guild.create_role("Champion")


@pytest.fixture
def owner(world):
    return world.player("Owner", manage_guild=True, manage_roles=True)


@pytest.fixture
async def news(world, owner, role):
    channel = world.new_channel()
    await owner.slash("server settings", recap_channel=channel, champion_role=role)
    return channel


def podiums(world, channel):
    return [each for each in world.public(channel) if "Winners of" in each]


def holders(world, role):
    members = world.env.backend.get_guild(world.guilds[0].id).members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


async def change_role(world, role_id, **fields):
    world.env.backend.edit_role(world.guilds[0].id, role_id, fields)
    await world.wait(seconds=1)


async def test_a_week_ends_with_one_podium_and_the_role_moves(world, news, role, ann, bob, cat):
    await ann.play("rain", "rain")
    await bob.play("snow", "area", "snow")
    await cat.play("mist", "area", "mist")
    await world.wait_until(MONDAY.replace(day=4, hour=23, minute=59))
    assert podiums(world, news) == []
    await world.wait(minutes=1)
    await world.restart()
    await world.wait(hours=1)
    (podium,) = podiums(world, news)
    assert "week of 29 December" in podium
    assert "🥇 **Ann** · 12 points\n🥈 **Bob, Cat** · 11 points" in podium
    assert "New badge for Ann" in podium and "Champion" in await ann.slash("stats")
    assert holders(world, role) == {ann.id}
    assert "Last week" in await bob.at(news).press(podium, "Last week's boards")

    await bob.play("fern", "fern")
    await cat.play("wind", "wind")
    await world.wait(days=7)
    assert holders(world, role) == {bob.id, cat.id}
    await world.wait(days=7)
    assert holders(world, role) == set() and len(podiums(world, news)) == 2


@pytest.mark.parametrize(
    ("podium", "winner", "source"),
    [(None, "Ann", "from the daily"), ("all", "Bob", "from games, challenges and the daily")],
)
async def test_the_daily_decides_the_week(
    world, news, role, owner, ann, bob, podium, winner, source
):
    if podium:
        assert "games, challenges and" in await owner.slash("server settings", podium=podium)
    await bob.play("snow", "snow")
    world.draw("crane")
    await ann.daily("slate", "crane")
    await world.wait_until(MONDAY.replace(hour=12))
    (posted,) = podiums(world, news)
    assert f"🥇 **{winner}**" in posted and source in posted
    assert holders(world, role) == {ann.id if winner == "Ann" else bob.id}
    assert "Daily · Last week" in await bob.at(news).press(posted, "Last week's boards")


async def test_the_podium_waits_for_a_daily_that_is_being_played(world, news, ann, bob):
    await world.wait_until(MONDAY.replace(day=4, hour=23))
    world.draw("crane")
    await ann.daily("slate", "moist", "crane")
    await bob.daily("slate")
    await world.wait_until(MONDAY)
    await bob.guess("crane")
    await world.wait(minutes=1)
    assert "🥇 **Bob**" in podiums(world, news)[0]


async def test_the_podium_waits_for_players_in_the_west(world, news, ann, bob):
    await bob.slash("settings", timezone="Los Angeles")
    world.draw("crane", "plant")
    await bob.daily("slate", "crane")
    await world.wait_until(MONDAY.replace(day=4, hour=12))
    await ann.daily("plant")
    await world.wait_until(MONDAY.replace(hour=3))
    await bob.daily("plant")
    assert podiums(world, news) == []
    await world.wait_until(MONDAY.replace(hour=8))
    assert "🥇 **Bob** · 23 points" in podiums(world, news)[0]


async def test_a_month_has_a_podium_but_no_role(world, news, role, ann):
    await ann.play("rain", "rain")
    await world.wait(days=31)
    (podium,) = podiums(world, news)
    assert "Winners of January 2026" in podium and "badge" not in podium
    assert holders(world, role) == set()


async def test_turning_recaps_on_posts_no_earlier_season(world, ann, admin):
    await ann.play("rain", "rain")
    await world.wait(days=5)
    await admin.slash("server settings", recap_channel=world.channel)
    await world.wait(minutes=1)
    assert podiums(world, world.channel) == []


async def test_those_who_left_or_are_banned_win_nothing(world, news, guild, owner, ann, bob, cat):
    await ann.play("rain", "rain")
    await bob.play("snow", "snow")
    await cat.play("mist", "area", "mist")
    guild.remove_member(ann.member)
    await owner.slash("server ban", player=bob)
    await world.wait_until(MONDAY)
    assert "🥇 **Cat**" in podiums(world, news)[0]


async def test_wordle_results_count_only_where_nobody_plays_the_bots_games(world, news, ann):
    await ann.menu("Record result", await ann.post("Wordle 1,657 1/6\n🟩🟩🟩🟩🟩"))
    await world.wait_until(MONDAY)
    assert "self-reported" in podiums(world, news)[0]


@pytest.mark.parametrize("how", ["stop", "delete", "ban"])
async def test_the_role_is_taken_back(world, news, role, owner, ann, how):
    await ann.play("rain", "rain")
    await world.wait_until(MONDAY)
    exported = json.loads((await (await ann.slash("privacy export")).file())[1])
    assert exported["champion_in"] == [str(world.guilds[0].id)] and "champion" in exported["badges"]
    if how == "stop":
        await owner.slash("server settings", stop_champion_role=True)
    elif how == "ban":
        await owner.slash("server ban", player=ann)
    else:
        await ann.press(await ann.slash("privacy delete"), "Delete")
    await world.wait(minutes=1)
    assert holders(world, role) == set() and world.sql("SELECT * FROM champions") == []


async def test_a_role_that_gains_rights_later_is_not_given(world, news, role, owner, ann):
    await ann.play("rain", "rain")
    await change_role(world, role.id, permissions=discord.Permissions(ban_members=True).value)
    await world.wait_until(MONDAY)
    assert holders(world, role) == set()
    assert "moderation rights" in await owner.slash("server settings")
    await change_role(world, role.id, permissions=0)
    await world.wait(minutes=1)
    assert holders(world, role) == {ann.id}


async def refusal(world, manager, role):
    answer = await manager.slash("server settings", champion_role=role)
    assert world.sql("SELECT 1 FROM servers WHERE champion_role_id") == []
    return answer


@pytest.mark.parametrize("right", ["administrator", "manage_messages", "mute_members"])
async def test_a_role_with_moderation_rights_is_refused(world, role, owner, right):
    await change_role(world, role.id, permissions=discord.Permissions(**{right: True}).value)
    assert "moderation rights" in await refusal(world, owner, role)


async def test_a_role_that_moderates_one_channel_is_refused(world, role, owner):
    world.new_channel(overwrites={role: discord.PermissionOverwrite(manage_messages=True)})
    assert "moderation rights" in await refusal(world, owner, role)


async def test_everyone_is_refused(world, guild, owner):
    assert "does not let anyone" in await refusal(world, owner, guild.default_role)


async def test_a_manager_cannot_give_what_they_could_not_grant(world, admin, owner, role):
    assert "could not give that role" in await refusal(world, admin, role)
    await change_role(world, role.id, position=50)
    assert "could not give that role" in await refusal(world, owner, role)


async def test_the_bot_says_what_it_needs(world, guild, role, owner):
    own = guild.me.top_role
    await change_role(world, own.id, position=0)
    assert "below my own" in await refusal(world, owner, role)
    await change_role(world, own.id, permissions=discord.Permissions(view_channel=True).value)
    wanted = 274878024768 | discord.Permissions(manage_roles=True).value
    assert f"permissions={wanted}" in await refusal(world, owner, role)


async def test_a_refused_role_is_shown_to_managers_and_tried_again(world, news, role, owner, ann):
    await ann.play("rain", "rain")
    # Opening the settings makes the bot try again at once, so Discord must refuse that too.
    world.refuse("PUT", "/guilds/*/members/*/roles/*", 403, 60003, times=2)
    await world.wait_until(MONDAY)
    await world.wait(minutes=1)
    assert "two-factor" in await owner.slash("server settings")
    assert holders(world, role) == set()
    await world.env.advance_time(600)
    assert holders(world, role) == {ann.id}
    assert "two-factor" not in await owner.slash("server settings")


async def test_a_refused_podium_stays_due_and_holds_up_no_role(world, news, role, ann):
    await ann.play("rain", "rain")
    world.refuse("POST", f"/channels/{news.id}/messages", 403, 50013)
    await world.wait_until(MONDAY)
    assert holders(world, role) == {ann.id} and podiums(world, news) == []
    await world.wait(seconds=6)
    assert len(podiums(world, news)) == 1


def hide_a_channel(world, guild):
    world.new_channel(overwrites={guild.me: discord.PermissionOverwrite(view_channel=False)})


async def test_a_role_that_cannot_be_checked_is_refused(world, guild, role, owner):
    hide_a_channel(world, guild)
    answer = await refusal(world, owner, role)
    assert "hidden from me" in answer and answer.buttons == ["Create a role"]


async def test_a_created_role_replaces_one_that_cannot_be_checked(
    world, news, guild, role, owner, admin, ann
):
    await ann.play("rain", "rain")
    hide_a_channel(world, guild)
    await world.wait_until(MONDAY)
    assert holders(world, role) == set()
    assert "Manage Roles" in await admin.press(
        await admin.slash("server settings"), "Create a role"
    )
    panel = await owner.press(await owner.slash("server settings"), "Create a role")
    assert "hidden from me" not in panel
    await world.wait(minutes=1)
    created = discord.utils.get(world.bot.get_guild(guild.id).roles, name="Word Code champion")
    assert created.permissions.value == 0 and holders(world, created) == {ann.id}


async def test_no_role_is_created_without_the_right_or_if_discord_refuses(
    world, guild, role, owner
):
    hide_a_channel(world, guild)
    offer = await refusal(world, owner, role)
    world.refuse("POST", "/guilds/*/roles", 400, 30005)
    assert "did not let me create" in await owner.press(offer, "Create a role")
    only_viewing = discord.Permissions(view_channel=True).value
    await change_role(world, guild.me.top_role.id, permissions=only_viewing)
    assert "I need Manage Roles" in await owner.press(offer, "Create a role")
    assert world.sql("SELECT 1 FROM servers WHERE champion_role_id") == []


async def test_a_created_role_is_used_again_only_by_one_who_could_give_it(
    world, guild, role, owner
):
    hide_a_channel(world, guild)
    for _ in range(2):
        offer = await owner.slash("server settings", champion_role=role)
        assert "<@&" in await owner.press(offer, "Create a role")
    assert len(world.calls("POST", "/guilds/.*/roles")) == 1
    junior = world.player("Junior", manage_guild=True, manage_roles=True)
    offer = world.post_button(world.channel, "Create a role", "wc:create-role")
    assert "could not give that role" in await junior.press(offer, "Create a role")


async def test_a_role_that_is_refused_for_another_reason_is_reported(world, news, owner, ann):
    await ann.play("rain", "rain")
    world.refuse("PUT", "/guilds/*/members/*/roles/*", 403, 50013, times=None)
    await world.wait_until(MONDAY)
    await world.wait(minutes=1)
    assert "champion role. I will keep trying" in await owner.slash("server settings")


async def test_the_check_names_a_role_that_can_be_given(news, role, owner):
    assert f"I can give <@&{role.id}>" in await owner.slash("server check")


async def test_a_role_is_given_once_a_servers_outage_ends(world, news, guild, role, ann):
    await ann.play("rain", "rain")
    world.refuse("PUT", "/guilds/*/members/*/roles/*", 403, 50013)
    await world.wait_until(MONDAY)
    await world.wait(minutes=1)
    # A server that is down when the bot connects has no roles in the cache.
    cached = world.bot.get_guild(guild.id)
    with patch.object(cached, "unavailable", True), patch.object(cached, "_roles", {}):
        await world.env.advance_time(600)
        assert holders(world, role) == set()
    await world.env.advance_time(180)
    assert holders(world, role) == {ann.id}
