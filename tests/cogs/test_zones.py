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
    await world.wait_until(utc(1, 3, 2))
    for zone in ("+9", "-12"):
        await ann.slash("settings", timezone=zone)
    assert number(await ann.slash("daily")) == 3
