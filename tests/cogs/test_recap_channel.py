"""Today's card and the recap. The simulated clock starts on Thursday 1 January 2026."""

import json
from datetime import UTC, datetime
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.chat.daily import recap_publisher
from bot.chat.daily.recap_publisher import EDIT_EVERY

MISSES = ("slate", "moist", "bread", "lunch", "spike", "gawky")


def utc(*when):
    return datetime(2026, *when, tzinfo=UTC)


@pytest.fixture
async def news(world, admin):
    channel = world.new_channel()
    await admin.slash("server settings", recap_channel=channel)
    world.draw("crane")
    return channel


def recaps(world, channel):
    return [each for each in world.public(channel) if "Recap of" in each]


def cards(world, channel):
    return [each for each in world.public(channel) if "Finished so far" in each]


async def alt_text(seen):
    attachment, data = await seen.file()
    assert Image.open(BytesIO(data)).width == 800
    return attachment.description


async def test_the_first_finish_posts_a_card_that_later_ones_edit(world, news, ann, bob, cat):
    assert "grid shows on the server's card" in await ann.daily()
    await ann.guess("slate")
    assert world.public(news) == []
    await ann.guess("crane")
    (card,) = world.public(news)
    assert "👑 **2/6** Ann" in card and "streak is **1 day**" in card
    await bob.daily("crane")
    await cat.daily(*MISSES)
    await world.wait(seconds=EDIT_EVERY)
    assert "👑 **1/6** Bob\n**2/6** Ann\n**X/6** Cat" in card
    assert "1/6, 2/6, X/6" in await alt_text(card)
    assert len(world.public(news)) == 1
    assert not any(card.reveals(word) for word in ("crane", *MISSES))
    assert (await world.player("Dan", news).press(card, "Play")).private


@pytest.mark.slow
async def test_a_crowd_shares_edits_and_only_the_best_twenty_are_drawn(world, news):
    for number in range(45):
        await world.player(f"Player {number}").daily(*MISSES[: number < 30], "crane")
    await world.wait(seconds=EDIT_EVERY)
    (card,) = world.public(news)
    assert "Finished so far: **45**" in card and "Player 30" in card
    assert "not shown: 25" in await alt_text(card)
    assert len(world.calls("PATCH", f"/channels/{news.id}/messages/.*")) == 1


async def test_a_deleted_card_is_posted_anew(world, news, ann, bob):
    await ann.daily("crane")
    await world.delete_message(world.public(news)[0])
    await bob.daily("slate", "crane")
    await world.wait(seconds=EDIT_EVERY)
    (card,) = world.public(news)
    assert "Ann" in card and "Bob" in card


async def test_a_card_that_a_restart_left_behind_catches_up(world, news, ann, bob):
    await ann.daily("crane")
    await bob.daily("slate", "crane")
    await world.restart()
    await world.wait(minutes=1)
    (card,) = world.public(news)
    assert "Bob" in card


async def test_a_player_can_hide_their_grid_before_or_after(world, news, ann, bob):
    await ann.slash("settings", grid=False)
    assert "grid shows" not in await ann.daily()
    await ann.guess("crane")
    await bob.daily("slate", "crane")
    await world.wait(seconds=EDIT_EVERY)
    (card,) = world.public(news)
    assert "👑 **1/6** Ann\n**2/6** Bob" in card
    assert "hidden" in await bob.at(news).press(card, "Hide my grid")
    await world.wait(seconds=EDIT_EVERY)
    assert "grids" not in await alt_text(card)
    assert (
        json.loads((await (await bob.slash("privacy export")).file())[1])["settings"]["grid"]
        is False
    )


@pytest.mark.parametrize("how", ["delete", "ban", "reset"])
async def test_a_removed_player_leaves_the_card(world, news, ann, bob, admin, how):
    await ann.daily("crane")
    await bob.daily("crane")
    await world.wait(minutes=1)
    if how == "delete":
        await bob.press(await bob.slash("privacy delete"), "Delete")
    elif how == "ban":
        await admin.slash("server ban", player=bob)
    else:
        await admin.press(await admin.slash("server reset", player=bob), "Reset")
    await world.wait(minutes=1)
    (card,) = world.public(news)
    assert "Ann" in card and "Bob" not in card


async def test_a_first_daily_from_a_dm_joins_the_card_when_shared(world, news, ann):
    assert "use </share:" in await ann.dm.daily("crane")
    assert world.public(news) == []
    await ann.slash("share")
    assert "Ann" in world.public(news)[0]
    assert "use </share:" not in await ann.dm.daily()


async def test_only_a_name_that_the_fonts_lack_gets_a_number(world, news, ann):
    await ann.daily("crane")
    await world.player("小明").daily("slate", "crane")
    await world.wait(seconds=EDIT_EVERY)
    (card,) = world.public(news)
    assert "**1/6** Ann\n**2/6** 小明 (#2)" in card and "number after a name" in card


async def test_the_card_moves_with_the_recap_channel(world, news, ann, admin):
    await ann.daily("crane")
    await admin.slash("server settings", recap_channel=world.channel)
    await world.wait(minutes=1)
    assert world.public(news) == [] and "Ann" in world.public()[0]


async def test_a_card_from_the_east_says_when_its_daily_opens(world, news, ann):
    await ann.slash("settings", timezone="Auckland")
    await world.wait(hours=12)
    await ann.daily("crane")
    assert "opens at midnight" in world.public(news)[0]


async def test_an_old_daily_starts_no_card(world, news, ann):
    await ann.dm.daily("crane")
    await world.wait(days=2)
    await ann.slash("share")
    assert not any("so far" in each for each in world.public(news))


async def test_without_attach_files_the_card_and_recap_are_text(world, ann, admin):
    no_files = {world.guilds[0].me: discord.PermissionOverwrite(attach_files=False)}
    plain = world.new_channel(overwrites=no_files)
    await admin.slash("server settings", recap_channel=plain)
    world.draw("crane")
    await ann.daily("crane")
    await world.wait_until(utc(1, 2, 9))
    posts = world.public(plain)
    assert [("Ann" in each, each.message.attachments) for each in posts] == [(True, [])] * 2


async def test_the_recap_posts_once_at_its_hour_in_the_servers_zone(world, news, ann, bob, admin):
    assert "at 07:00" in await admin.slash("server settings", timezone="Paris", recap_hour=7)
    await ann.daily("slate", "crane")
    await bob.daily(*MISSES)
    await world.wait_until(utc(1, 2, 5, 59))
    assert recaps(world, news) == []
    await world.wait(minutes=1)
    await world.restart()
    await world.wait(hours=1)

    (recap,) = recaps(world, news)
    assert "👑 Best, with **2/6**: Ann\n2 players finished." in recap and "Bob" not in recap
    assert "This week so far**\n🥇 **Ann** · 11 points" in recap and "streak is **1 day**" in recap
    assert f"/{news.id}/{cards(world, news)[0].id})" in recap and not recap.message.attachments
    assert not recap.reveals("crane")
    world.draw("plant")
    assert (await bob.at(news).press(recap, "Play today's")).private
    await bob.guess(*MISSES)
    assert "keeps this server's streak of **1 day**" in world.public(news)[-1]
    await ann.daily("plant")
    await world.wait(days=1)
    assert "streak is **2 days**" in recaps(world, news)[-1]
    await world.wait(days=1)
    assert len(recaps(world, news)) == 2

    world.draw("ghost")
    await ann.daily("ghost")
    await admin.slash("server settings", stop_recap=True)
    await world.wait(days=1)
    assert len(recaps(world, news)) == 2


async def test_one_servers_lost_channel_stops_no_other_recap(world, admin):
    channels = [world.channel, await world.new_server(), await world.new_server()]
    world.draw("crane")
    for channel in channels:
        manager = world.player("Admin", channel, manage_guild=True)
        await manager.slash("server settings", recap_channel=channel)
        await manager.daily("crane")
    world.refuse("POST", f"/channels/{channels[0].id}/messages", 403, 50013, times=None)
    world.refuse("POST", f"/channels/{channels[1].id}/messages", 503)
    await world.wait_until(utc(1, 2, 9))
    await world.wait(seconds=2)
    assert [len(recaps(world, each)) for each in channels] == [0, 1, 1]


@pytest.mark.parametrize(("history", "posts"), [(True, 1), (False, 0)])
async def test_a_late_retry_needs_the_history_to_show_that_it_is_safe(world, admin, history, posts):
    allowed = {world.guilds[0].me: discord.PermissionOverwrite(read_message_history=history)}
    channel = world.new_channel(overwrites=allowed)
    await admin.slash("server settings", recap_channel=channel)
    world.draw("crane")
    await admin.daily("crane")
    world.refuse("POST", f"/channels/{channel.id}/messages", 503, times=3)
    await world.wait_until(utc(1, 2, 9))
    world.set_clock(minutes=10)
    await world.wait(seconds=15)
    assert len(recaps(world, channel)) == posts


async def test_where_uploads_are_limited_the_card_has_no_picture(world, news, ann):
    world.refuse("POST", f"/channels/{news.id}/messages", 403, 400001)
    world.draw("crane")
    await ann.daily("crane")
    await world.wait(seconds=2)
    (card,) = world.public(news)
    assert "Ann" in card and not world.env.backend.get_message(news.id, card.id).attachments


async def test_the_cards_of_servers_that_finish_at_once_take_turns(world, ann, bob, monkeypatch):
    monkeypatch.setattr(recap_publisher, "PICTURES_A_SECOND", 1 / 20)
    elsewhere = await world.new_server()
    world.draw("crane")
    await ann.daily("crane")
    assert "You got it in 1" in await bob.at(elsewhere).daily("crane")
    await world.wait(seconds=10)
    assert len(cards(world, world.channel)) == 1 and cards(world, elsewhere) == []

    await world.wait(seconds=10)
    (card,) = cards(world, elsewhere)
    assert "1/6" in await alt_text(card)
