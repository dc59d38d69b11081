"""The links from Discord to the page, and what the page then asks of Discord."""

import discord
import pytest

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
