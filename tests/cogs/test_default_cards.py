"""Cards, recaps and podiums in a server that has chosen no recap channel.

The simulated clock starts on Thursday 1 January 2026.
"""

import json

import discord
import pytest

from tests.cogs.test_recap_channel import MISSES, cards, recaps, utc
from tests.cogs.test_scores import ranking

UPGRADE = "UPDATE servers SET skip_backlog = TRUE, recapped = 0, seasons_settled = 0"


@pytest.fixture(autouse=True)
def the_first_daily_is_crane(world):
    world.draw("crane")


async def next_day(world, secret):
    await world.wait(days=1)
    world.draw(secret)


async def test_all_three_go_where_the_daily_is_played_and_idle_days_are_silent(world, ann, admin):
    await ann.daily("crane")
    (card,) = world.public()
    assert "recap_channel" in card and "stop_recap" in card
    assert f"Recap: <#{world.channel.id}> at 09:00, picked" in await admin.slash("server settings")
    await world.wait_until(utc(1, 2, 9))
    world.draw("plant")
    await ann.daily("plant")
    assert "stop_recap" not in cards(world, world.channel)[1]
    for _ in range(10):
        await world.wait(days=1)
    titles = [each.message.embeds[0].title.split(" · ")[1] for each in world.public()]
    assert titles == [
        "Daily 1",
        "Recap of daily 1",
        "Daily 2",
        "Recap of daily 2",
        "Winners of the week of 29 December",
    ]
    await world.wait_until(utc(2, 1, 13))
    assert "Winners of January" in world.public()[-1]


async def test_the_first_game_channel_is_preferred(world, ann, admin):
    first, second = world.new_channel(), world.new_channel()
    await ann.slash("daily")
    for channel in (first, second):
        await admin.at(channel).slash("server channel", game=True)
    await ann.guess("crane")
    assert [len(cards(world, each)) for each in (world.channel, first, second)] == [0, 1, 0]


async def test_a_card_stays_put_and_the_next_goes_to_the_busiest_channel(world, ann, bob, cat):
    busy = world.new_channel()
    await ann.daily("crane")
    for player in (bob, cat):
        await player.at(busy).daily("crane")
    await world.wait_until(utc(1, 2, 9))
    card, recap = world.public()
    assert "Cat" in card and "Recap" in recap and world.public(busy) == []
    world.draw("plant")
    await bob.at(busy).slash("daily")
    await ann.daily("plant")
    assert len(cards(world, busy)) == 1


async def test_only_the_last_seven_days_choose_the_channel(world, ann, bob, cat):
    old = world.new_channel()
    for player in (bob, cat):
        await player.at(old).daily("crane")
    await world.wait(days=7)
    await next_day(world, "plant")
    await ann.daily("plant")
    assert len(cards(world, world.channel)) == 1


@pytest.mark.parametrize("kind", ["thread", "voice", "read-only", "hidden", "muted"])
async def test_an_unfit_channel_is_passed_over(world, ann, bob, cat, kind):
    guild, allow = world.guilds[0], discord.PermissionOverwrite
    if kind == "thread":
        unfit = await world.new_thread()
    elif kind == "voice":
        unfit = guild.create_voice_channel("voice")
    else:
        insiders = (guild.me, bob.member, cat.member)
        overwrites = dict.fromkeys(insiders, allow(view_channel=True, send_messages=True))
        overwrites |= {
            "read-only": {guild.default_role: allow(send_messages=False)},
            "hidden": {guild.default_role: allow(view_channel=False)},
            "muted": {guild.me: allow(send_messages=False)},
        }[kind]
        unfit = world.new_channel(overwrites=overwrites)
    for player in (bob, cat):
        await player.at(unfit).daily("crane")
    await ann.daily("crane")
    await world.wait(minutes=1)
    assert cards(world, unfit) == [] and "Cat" in cards(world, world.channel)[0]


async def test_a_server_that_is_quiet_elsewhere_gets_none(world, ann, admin):
    assert "Recap: **nowhere**" in await admin.slash("server settings", quiet_elsewhere=True)
    await ann.daily("crane")
    for _ in range(5):
        await world.wait(days=1)
    assert world.public() == []


async def test_stop_recap_stops_them_and_choosing_a_channel_starts_them(world, ann, admin):
    assert "Recap: **off**" in await admin.slash("server settings", stop_recap=True)
    assert "grid shows" not in await ann.daily()
    await ann.guess("crane")
    await world.wait_until(utc(1, 4, 12))
    world.draw("plant")
    await ann.daily("plant")
    await next_day(world, "ghost")
    await ann.daily("ghost")
    assert world.public() == []
    await admin.slash("server settings", recap_channel=world.channel)
    await world.wait(minutes=1)
    (card,) = world.public()
    assert "Daily 5" in card and "streak is **2 days**" in card and "stop_recap" not in card


async def test_a_daily_in_a_dm_counts_where_the_players_dailies_have(world, ann):
    second, third = await world.new_server(), await world.new_server()
    await ann.at(third).slash("stats")
    await ann.slash("daily")
    await ann.at(second).slash("daily")
    await ann.dm.guess("crane")
    await next_day(world, "plant")
    assert "grid shows" in await ann.dm.daily()
    assert "/share" not in await ann.dm.guess("plant")
    assert [len(cards(world, each)) for each in (world.channel, second, third)] == [2, 2, 0]
    assert ranking(await ann.at(second).slash("leaderboard")) == [("1", "Ann", "24")]


@pytest.mark.parametrize(("days", "counts"), [(30, True), (31, False)])
async def test_a_server_is_remembered_for_thirty_days(world, ann, days, counts):
    await ann.daily("crane")
    await world.wait(days=days)
    world.draw("plant")
    assert ("/share" not in await ann.dm.daily("plant")) == counts
    assert len(cards(world, world.channel)) == 1 + counts


@pytest.mark.parametrize("how", ["leaves", "is banned"])
async def test_a_dm_does_not_count_for_someone_who_is_gone(world, ann, bob, admin, how):
    await ann.daily("crane")
    if how == "leaves":
        world.guilds[0].remove_member(ann.member)
    else:
        await admin.slash("server ban", player=ann)
    await next_day(world, "plant")
    await ann.dm.daily("plant")
    assert len(cards(world, world.channel)) == 1
    await world.restart()
    await next_day(world, "ghost")
    assert "grid shows" not in await ann.dm.daily()
    await bob.daily("ghost")
    assert "streak is **1 day**" in cards(world, world.channel)[-1]
    assert world.sql("SELECT played FROM totals WHERE player_id = ?", ann.id) == [(1,)]


async def test_a_player_who_returns_counts_again(world, ann, bob):
    await ann.daily("crane")
    world.guilds[0].remove_member(ann.member)
    await bob.slash("leaderboard")
    exported = json.loads((await (await ann.dm.slash("privacy export")).file())[1])
    server = str(world.guilds[0].id)
    assert exported["servers_left"] == [server]
    assert exported["games"][0]["daily_channels_by_server"] == {server: str(world.channel.id)}
    world.guilds[0].add_member(ann.user)
    await bob.slash("leaderboard")
    await next_day(world, "plant")
    await ann.dm.daily("plant")
    assert len(cards(world, world.channel)) == 2


async def test_those_still_guessing_at_the_recaps_hour_get_a_card(world, ann, bob):
    for player in (ann, bob):
        await player.daily("slate")
    await world.wait_until(utc(1, 2, 9))
    assert world.public() == []
    await ann.guess("crane")
    await world.wait(minutes=1)
    (card,) = world.public()
    assert "Daily 1" in card and "Ann" in card


async def test_the_recap_counts_who_is_still_guessing_and_todays_win(world, ann, bob, cat):
    await ann.daily("slate", "crane")
    await bob.daily("slate")
    await next_day(world, "plant")
    await cat.daily("plant")
    await world.wait_until(utc(1, 2, 9))
    (recap,) = recaps(world, world.channel)
    assert "Best so far, with **2/6**: Ann\n1 player finished. 1 player is still guessing." in recap
    assert "streak is **2 days**" in recap


async def test_the_only_player_far_to_the_west_gets_a_card(world, ann, admin):
    await admin.slash("server settings", timezone="Pacific/Kiritimati")
    await ann.slash("settings", timezone="Pacific/Pago_Pago")
    await world.wait_until(utc(1, 3, 10, 30))
    await ann.daily("crane")
    await world.wait(minutes=1)
    (card,) = world.public()
    assert "Daily 2" in card and "streak is **1 day**" in card


async def test_a_late_finish_mends_the_streak_on_todays_card(world, ann, bob):
    await ann.daily("slate")
    await next_day(world, "plant")
    await bob.daily("plant")
    (today,) = world.public()
    await ann.guess("crane")
    await world.wait(minutes=1)
    assert "streak is **2 days**" in today


async def test_the_servers_streak_outlasts_a_deletion_but_not_a_reset(world, ann, bob, admin):
    await ann.daily("crane")
    await next_day(world, "plant")
    await bob.daily("plant")
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await world.wait(minutes=1)
    card = cards(world, world.channel)[-1]
    assert "streak is **2 days**" in card
    await admin.press(await admin.slash("server reset"), "Reset")
    await world.wait(minutes=1)
    assert "no streak" in card


async def test_a_recap_of_losses_crowns_nobody(world, ann):
    await ann.daily(*MISSES)
    await world.wait_until(utc(1, 2, 9))
    (recap,) = recaps(world, world.channel)
    assert "Nobody here has scored" in recap and "👑" not in recap


async def test_an_upgrade_posts_nothing_about_the_time_before_it(world, ann):
    await world.wait_until(utc(1, 4, 12))
    await ann.daily("crane")
    await world.bot.services.write(lambda tx: tx.db.execute(UPGRADE).rowcount)
    world.set_clock(days=1)
    await world.restart()
    await world.wait(minutes=2)
    await world.wait(minutes=2)
    assert len(world.public()) == 1
    world.draw("plant")
    await ann.daily("plant")
    await world.wait(days=1)
    assert "Recap of daily 5" in world.public()[-1]
