"""The links from Discord to the page, and what the page then asks of Discord."""

from unittest.mock import AsyncMock, patch

import discord
import pytest

from bot.chat.dispatch.request import MessageRequest
from bot.chat.drawing.reply import Reply
from bot.chat.page import activity
from bot.chat.page.access import PageAccess
from bot.chat.page.links import Page
from bot.game.errors import Refusal
from bot.model.players import Person
from bot.model.web import Membership
from bot.services.context import Actor, Place
from bot.services.errors import Busy
from bot.services.play import lookup
from bot.storage.coordination import Shards
from bot.web.site import SIGNER
from tests.cogs.test_server_check import deny
from tests.web.sites import serving

HIDDEN = discord.PermissionOverwrite(view_channel=False)


@pytest.fixture
def access(world):
    access = PageAccess()
    access.bot = world.bot
    return access


@pytest.fixture
async def site(world, access):
    async with serving(world.bot.services, world.bot.solver, discord=access) as site:
        world.bot.links.page = Page(site.url, site.app[SIGNER])
        yield site


@pytest.fixture(params=["cached", "on another shard"])
def ask(request, world, access, monkeypatch):
    """Ask about a player in a channel, of a server that this process has cached or has not."""

    async def membership(player, channel):
        server_id = world.guilds[0].id
        with monkeypatch.context() as patch, world.env._bot_scope():
            if request.param != "cached":
                other = Shards(2, (1 - (server_id >> 22) % 2,))
                patch.setattr(world.bot.services.coordinator, "shards", other)
                patch.setattr(world.bot, "get_guild", lambda _: None)
            return await access.membership(server_id, channel.id, player.id)

    return membership


def link_on(seen):
    parts = [each for row in seen.stored.components for each in row["components"]]
    return next((each["url"] for each in parts if each.get("label") == "Open board"), None)


def game_of(seen):
    return int(seen.button_id("Share" if "Share" in seen.buttons else "Give up").split(":")[2])


async def test_without_a_page_nothing_leads_to_one(ann):
    assert link_on(await ann.daily()) is None
    assert "has no page" in await ann.slash("web")
    first = await ann.slash("help")
    assert "/web" not in first
    assert "/web" not in await ann.press(first, "Commands")


async def test_help_names_the_page(site, ann):
    first = await ann.slash("help")
    assert "</web:" in first
    assert "</web:" in await ann.press(first, "Commands")


async def test_web_signs_a_newcomer_in_to_this_server(site, ann):
    answer = await ann.slash("web")
    assert answer.private
    session = await site.browser().follow(link_on(answer))
    assert session["player"]["name"] == "Ann"
    assert (session["server"]["name"], session["server"]["channel"]) == ("Server 1", True)


async def test_each_private_board_opens_its_own_game(site, ann, bob, cat):
    shared = await ann.play("rain")
    boards = {
        "Ann": await ann.daily("crane"),
        "Bob": await bob.dm.play("snow", "area"),
        "Cat": await cat.press(shared, "My view"),
    }
    for name, board in boards.items():
        session = await site.browser().follow(link_on(board))
        assert (session["player"]["name"], session["game"]) == (name, game_of(board))


async def test_the_fullest_board_has_room_for_its_link(site, ann):
    board = await ann.slash("variant", rules="colours", colours=8, blanks=True, private=True)
    assert board.buttons[-2:] == ["Give up", "Open board"]
    assert len(link_on(board)) < 512 - 200 + len(site.url)


async def test_no_link_is_ever_on_a_message_that_others_see(world, site, ann, bob, admin):
    await bob.slash("settings", theme="text")
    shared = await ann.play("rain", "area")
    copy = await bob.press(shared, "My view")
    await bob.submit(await bob.open_form(copy, "Guess"), "snow")
    await bob.guess("rain")
    await bob.press(await ann.challenge("mist"), "Accept")
    await bob.press(await bob.guess("mist"), "Share")
    await admin.slash("server channel", game=True, length=4)
    await bob.say(f"<@{world.bot.user.id}> area")
    await ann.slash("web")
    await world.wait(minutes=1)

    assert link_on(copy)
    assert "#link=" not in repr([each.stored for each in world.public()])
    to_channel = [each.json for each in world.env.http_requests if str(ann.channel.id) in each.path]
    assert to_channel and "#link=" not in repr(to_channel)


async def test_membership_follows_the_server_and_view_channel(world, ask, ann, bob):
    channel = world.new_channel(overwrites={bob.member: HIDDEN})
    await world.env.settle()
    assert await ask(ann, channel) == Membership("Server 1", can_view_channel=True, can_post=True)
    assert await ask(bob, channel) == Membership("Server 1", can_view_channel=False)
    await world.delete_channel(channel)
    assert await ask(ann, channel) == Membership("Server 1", can_view_channel=False)
    world.guilds[0].remove_member(ann.member)
    assert await ask(ann, world.channel) is None


async def test_a_private_thread_is_for_its_members(world, ask, ann, bob):
    public = await world.new_thread()
    with world.env._bot_scope():
        private = await world.bot.get_channel(world.channel.id).create_thread(name="private")
        await private.add_user(discord.Object(ann.id))
    await world.env.settle()
    assert (await ask(bob, public)).can_view_channel
    assert (await ask(ann, private)).can_view_channel
    assert not (await ask(bob, private)).can_view_channel


async def test_nobody_is_a_member_where_the_bot_does_not_serve(world, ask, ann):
    world.bot.served.listed = {1}
    assert await ask(ann, world.channel) is None
    world.bot.served.listed = None
    await world.remove_bot(world.guilds[0].id)
    assert await ask(ann, world.channel) is None


async def test_an_outage_is_not_taken_for_leaving(world, access, ask, ann):
    world.refuse("GET", "/guilds/*/members/*", status=503)
    with pytest.raises(Busy):
        await ask(ann, world.channel)
    access.bot = None
    with pytest.raises(Busy):
        await ask(ann, world.channel)


async def post(world, access, player, channel):
    game_id = game_of(await player.dm.play("rain", "rain"))
    place = Place(channel.id, world.guild_of(channel))
    actor = Actor(Person(player.id, "Ann", "*Ann*"), place, 0)
    board = await world.bot.services.read(lookup.view_board, actor, game_id)
    with world.env._bot_scope():
        await access.post_summary(actor, board)


async def test_a_summary_is_posted_under_its_players_name(world, access, ann):
    await post(world, access, ann, world.channel)
    (posted,) = world.public()
    assert "Word Code 1/10" in posted and "Shared by \\*Ann\\*" in posted


async def test_a_summary_is_not_posted_where_its_player_or_the_bot_may_not(world, access, ann):
    muted = discord.PermissionOverwrite(send_messages=False)
    me = world.bot.get_guild(world.guilds[0].id).me
    for silenced, reason in ((ann.member, "You can't send"), (me, "I can't post")):
        channel = world.new_channel(overwrites={silenced: muted})
        await world.env.settle()
        with pytest.raises(Refusal, match=reason):
            await post(world, access, ann, channel)
        assert world.public(channel) == []


async def test_a_summary_that_discord_refuses_is_named_to_managers(world, access, ann, admin):
    await admin.slash("server settings", clues=False)
    world.refuse("POST", "/channels/*", 403, 50013)
    with pytest.raises(Refusal, match="I can't post"):
        await post(world, access, ann, world.channel)
    assert "I couldn't post a summary" in await admin.slash("server check")


async def test_a_summary_is_not_posted_in_a_quiet_channel(world, access, ann, admin):
    await admin.at(world.new_channel()).slash("server channel", game=True)
    await admin.slash("server settings", quiet_elsewhere=True)
    before = len(world.public())
    with pytest.raises(Refusal):
        await post(world, access, ann, world.channel)
    assert len(world.public()) == before


async def test_a_page_without_a_channel_posts_no_summary(world, access, ann):
    game_id = game_of(await ann.dm.play("rain", "rain"))
    actor = Actor(Person(ann.id, "Ann", "Ann"), Place(None, world.guilds[0].id), 0)
    board = await world.bot.services.read(lookup.view_board, actor, game_id)
    with pytest.raises(Refusal, match="no channel to post in"), world.env._bot_scope():
        await access.post_summary(actor, board)


async def test_a_servers_outage_is_not_taken_for_a_player_who_left(world, access, ann):
    server_id = world.guilds[0].id
    world.env.backend.emit("GUILD_DELETE", {"id": str(server_id), "unavailable": True})
    await world.env.settle()
    with pytest.raises(Busy), world.env._bot_scope():
        await access.membership(server_id, world.channel.id, ann.id)


async def test_a_sign_in_link_is_never_added_in_answer_to_a_servers_message(world, site, ann):
    bot, game_id = world.bot, game_of(await ann.daily())
    for player, buttons in ((ann, 0), (ann.dm, 1)):
        posted = await player.post("good morning")
        with world.env._bot_scope():
            message = await (await bot.fetch_channel(posted.channel_id)).fetch_message(posted.id)
        request = MessageRequest(bot.services, message, bot.sender, bot.feedback)
        assert len(bot.links.on_private_board(Reply("Board"), request, game_id).buttons) == buttons


@pytest.mark.parametrize("may_post", [True, False])
async def test_an_activity_in_a_thread_follows_its_parents_permissions(
    world, access, ann, may_post
):
    thread = await world.new_thread()
    await deny(world, world.channel, *([] if may_post else ["send_messages_in_threads"]))
    instance = activity.Instance(frozenset([ann.id]), thread.id, world.guilds[0].id)
    answers = [(200, {"access_token": "token"}), (200, {"id": ann.id, "username": "ann"})]
    with (
        patch.object(activity.OAuth, "_call", AsyncMock(side_effect=answers)),
        patch.object(activity, "_fetch_instance", AsyncMock(return_value=instance)),
        world.env._bot_scope(),
    ):
        _, place, _ = await activity.ActivityAccess(access, "secret").identify("code", "instance")
    assert place.reachable is may_post


@pytest.mark.parametrize("user", [(401, {"id": "1", "username": "ann"}), (200, {})])
async def test_a_token_that_names_nobody_signs_nobody_in(access, user):
    answers = [(200, {"access_token": "token"}), user]
    with (
        patch.object(activity.OAuth, "_call", AsyncMock(side_effect=answers)),
        pytest.raises(Refusal, match="refused that sign-in"),
    ):
        await activity.ActivityAccess(access, "secret").identify("code", "instance")
