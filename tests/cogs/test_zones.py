"""Choosing a time zone, and which daily is then today's."""

import pytest

from tests.cogs.test_daily import number, utc, win


@pytest.mark.parametrize(
    ("zone", "hour", "today"), [("America/New_York", 1, 109), ("Asia/Tokyo", 20, 111)]
)
@pytest.mark.parametrize("days_back", [1, 9])
async def test_a_past_daily_never_changes_which_is_todays(world, ann, zone, hour, today, days_back):
    await world.wait_until(utc(4, 20, hour))
    await ann.slash("settings", timezone=zone)
    await win(world, ann, number=today - days_back - (zone == "Asia/Tokyo"))
    board = await win(world, ann)
    assert number(board) == today
    assert "Streak **1**" in board


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("GMT+9", "**UTC+9**, where it is 05:00 on Thursday"),
        ("+5:30", "**UTC+5:30**, where it is 01:30 on Thursday"),
        ("Etc/GMT+9", "**UTC-9**, where it is 11:00 on Wednesday"),
        ("EST", "York**, where it is 16:00 on Wednesday"),
    ],
)
async def test_the_reply_gives_the_local_time(world, admin, typed, shown):
    await world.wait_until(utc(7, 1, 20))
    assert shown in await admin.slash("settings", timezone=typed)
    assert shown in await admin.slash("server settings", timezone=typed)
    assert number(await admin.slash("daily")) == (183 if "Thursday" in shown else 182)


async def test_a_mistaken_first_zone_is_corrected_at_once(world, ann):
    await world.wait_until(utc(1, 5, 20))
    assert "change at once" in await ann.slash("settings", timezone="GMT-9")
    assert "changing" not in await ann.slash("settings", timezone="GMT+9")
    assert number(await ann.slash("daily")) == 6


async def test_corrections_do_not_extend_the_hour_for_correcting(world, ann):
    await ann.slash("settings", timezone="+9")
    await world.wait(minutes=40)
    assert "changing" not in await ann.slash("settings", timezone="+8")
    await world.wait(minutes=20)
    assert "changing to **UTC-8**" in await ann.slash("settings", timezone="-8")


async def test_a_later_change_can_be_replaced_or_withdrawn_but_never_hurried(world, ann):
    await ann.slash("settings", timezone="+9")
    await world.wait(hours=2)
    await ann.slash("settings", timezone="-8")
    assert "changing" not in await ann.slash("settings", timezone="+9")
    assert "It is now 19:00 on Wednesday there" in await ann.slash("settings", timezone="-7")
    await world.wait(days=1)
    assert "changing to **UTC-12**" in await ann.slash("settings", timezone="-12")


async def test_a_correction_brings_back_no_missed_day(world, ann):
    await win(world, ann)
    await world.wait_until(utc(1, 3, 12))
    for zone in ("+9", "-12"):
        await ann.slash("settings", timezone=zone)
    assert number(await ann.slash("daily")) == 3


def options_of(seen, custom_id):
    parts = [each for row in seen.stored.components for each in row["components"]]
    [menu] = [each for each in parts if each["custom_id"] == custom_id]
    return {each["value"]: each["label"] for each in menu["options"]}


async def test_a_finished_daily_asks_the_time_until_the_player_answers(world, ann):
    await world.wait_until(utc(7, 1, 20))
    assert "What time" not in await ann.slash("daily")
    board = await win(world, ann)
    assert board.private and "What time is it for you?" in board
    options = options_of(board, "wc:use-zone")
    assert len(options) == 25
    assert options["America/New_York"] == "16:00 on Wednesday · New York"
    assert options["Asia/Kolkata"] == "01:30 on Thursday · Kolkata"
    answer = await ann.choose(board, "use-zone", "Asia/Tokyo")
    assert answer.private and "05:00 on Thursday" in answer and "You got it" in board
    assert number(await ann.press(answer, "Daily")) == 183
    board = await win(world, ann)
    assert "Streak **2**" in board and "What time" not in board


async def test_a_place_that_the_menu_lacks_is_typed(world, ann):
    board = await win(world, ann)
    form = await ann.member.select(board.message, ["elsewhere"], custom_id="wc:use-zone")
    assert "Paulo**, where it is 21:00 on Wednesday" in await ann.submit(form, "Brasil")


async def test_the_first_zone_that_a_player_meets_is_borrowed(world, ann, admin):
    await ann.slash("daily")
    await admin.slash("server settings", timezone="Tokyo")
    await world.wait_until(utc(1, 5, 20))
    assert number(await ann.dm.slash("daily")) == 6
    await admin.slash("server settings", timezone="Honolulu")
    assert "**Asia/Tokyo**" in await ann.slash("settings")
    _, exported = await (await ann.slash("privacy export")).file()
    assert b'"borrowed_timezone": "Asia/Tokyo"' in exported


async def test_a_missed_day_comes_first_while_it_is_today_somewhere(world, ann, bob):
    for player in (ann, bob):
        await win(world, player)
    await world.wait_until(utc(1, 3, 11, 59))
    assert number(await ann.slash("daily")) == 2
    assert "Streak **2**" in await win(world, ann)
    assert "Streak **3**" in await win(world, ann)
    await world.wait_until(utc(1, 3, 12))
    board = await win(world, bob)
    assert number(board) == 3 and "Streak **1**" in board


async def test_a_reminder_follows_a_borrowed_zone(world, ann, admin):
    await ann.slash("settings", reminder="18")
    await admin.slash("server settings", timezone="Tokyo")
    await ann.slash("daily")
    await world.wait_until(utc(1, 1, 9, 1))
    assert len(ann.dm.sees()) == 1


async def test_a_day_that_can_be_caught_up_on_does_not_silence_the_next_reminder(world, ann):
    await win(world, ann)
    await ann.slash("settings", reminder="9")
    for day in (1, 2, 3):
        await world.wait_until(utc(1, day, 9, 1))
    _, second = ann.dm.sees()
    assert f"<t:{utc(1, 3, 12).timestamp():.0f}" in second


async def test_an_impossible_offset_is_offered_no_zone(ann):
    assert await ann.complete("settings", "timezone", "+25") == []
