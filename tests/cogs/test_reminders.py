"""The DM that reminds a player of the daily. The clock starts at midnight UTC."""

import json

import pytest


def reminders(player):
    return [each for each in player.dm.sees() if "is waiting for you" in each]


async def test_one_dm_comes_at_the_local_hour_with_play_and_stop(world, ann, bob):
    assert "**18:00**" in await ann.slash("settings", timezone="Paris", reminder="6 PM")
    await bob.slash("settings")
    await world.wait(hours=16, minutes=59)
    assert reminders(ann) == []
    await world.wait(minutes=1)
    await world.restart()
    await world.wait(minutes=5)
    (reminder,) = reminders(ann)
    assert reminders(bob) == []
    world.draw("crane")
    await ann.dm.press(reminder, "Play")
    assert "got it in 1" in await ann.dm.say("crane")
    await world.wait(days=1)
    assert "streak of **1 day**" in reminders(ann)[1]
    assert "are off" in await ann.dm.press(reminders(ann)[1], "Stop")
    await world.wait(days=1)
    assert len(reminders(ann)) == 1 and "Reminder: **off**" in await ann.slash("settings")


async def test_a_finished_daily_needs_no_reminder(world, ann):
    await ann.slash("settings", reminder="9")
    world.draw("crane")
    await ann.daily("crane")
    await world.wait(hours=9)
    assert reminders(ann) == []


async def test_a_later_hour_brings_no_second_reminder_that_day(world, ann):
    for hour in (1, 2):
        await ann.slash("settings", reminder=str(hour))
        await world.wait(hours=1)
    assert len(reminders(ann)) == 1


async def test_the_reminder_follows_a_new_zone(world, ann):
    await ann.slash("settings", reminder="18")
    await ann.slash("settings", timezone="Tokyo")
    await world.wait(hours=9)
    assert len(reminders(ann)) == 1


async def test_a_reminder_that_is_hours_late_is_skipped(world, ann):
    await ann.slash("settings", reminder="9")
    await world.wait(hours=13)
    assert reminders(ann) == []
    await world.wait(hours=20)
    assert len(reminders(ann)) == 1


async def test_a_week_without_play_stops_them(world, ann, bob):
    for player in (ann, bob):
        await player.slash("settings", reminder="9")
    await world.wait(hours=9)
    for day in range(8):
        if day == 4:
            await bob.play("rain", "rain")
        await world.wait(days=1)
    assert ["last reminder" in each for each in reminders(ann)] == [False] * 6 + [True]
    assert "didn't play for a week" in await ann.slash("settings")
    assert len(reminders(bob)) == 9


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_stop_them(world, ann, code):
    await ann.slash("settings", reminder="9")
    world.refuse("POST", f"/channels/{ann.dm.channel.id}/messages", 403, code)
    await world.wait(hours=9)
    await world.wait(days=1)
    assert reminders(ann) == [] and "couldn't send you a DM" in await ann.slash("settings")


async def test_being_too_fast_only_delays_one(world, ann):
    await ann.slash("settings", reminder="9")
    world.refuse("POST", "/users/@me/channels", 400, 40003)
    await world.wait(hours=9)
    assert reminders(ann) == []
    await world.wait(seconds=6)
    assert len(reminders(ann)) == 1


async def test_a_bad_hour_changes_nothing(ann):
    assert "whole hour" in await ann.slash("settings", theme="text", reminder="18:30")
    assert "standard" in await ann.slash("settings")
    assert (await ann.complete("settings", "reminder", "6pm"))[0] == "18:00"


async def test_the_reminder_is_exported_and_deleted(world, ann):
    await ann.slash("settings", reminder="9")
    assert (
        json.loads((await (await ann.slash("privacy export")).file())[1])["reminder"]["hour"] == 9
    )
    await ann.press(await ann.slash("privacy delete"), "Delete")
    await world.wait(hours=9)
    assert reminders(ann) == [] and str(ann.id) not in world.stored_text()


async def test_each_arrives_once_after_a_short_outage(world, ann, bob, cat):
    for player in (ann, bob, cat):
        await player.slash("settings", reminder="9")
    world.refuse("POST", "/channels/*/messages", 503, times=12)
    await world.wait(hours=9)
    await world.wait(seconds=20)
    assert [len(reminders(each)) for each in (ann, bob, cat)] == [1, 1, 1]


async def test_a_pause_in_opening_dms_delays_no_dm_that_is_open(world, ann, monkeypatch):
    monkeypatch.setattr("bot.chat.daily.reminder_publisher.AT_ONCE", 1)
    monkeypatch.setattr("bot.services.daily.reminders.A_BATCH", 1)
    known = world.player("Known")
    await ann.slash("settings", reminder="9")
    await known.dm.slash("settings", reminder="9")
    world.refuse("POST", "/users/@me/channels", 400, 40003, times=None)
    await world.wait(hours=9)
    assert reminders(ann) == [] and len(reminders(known)) == 1


async def test_a_reminder_that_is_refused_for_a_while_comes_later(world, ann):
    await ann.dm.slash("settings", reminder="9")
    world.refuse("POST", "/channels/*", 400, 12345)
    await world.wait(hours=9)
    assert reminders(ann) == []
    await world.wait(seconds=6)
    assert len(reminders(ann)) == 1
