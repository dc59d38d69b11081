"""The boards and periods of a server's leaderboard."""

import re
from datetime import UTC, datetime


def rows(seen):
    return re.findall(r"`\s*(\d+)` \*\*(\w+)\*\* · (\d+)", seen.text)


async def win_daily(world, *players):
    world.draw(["crane", "slate", "mount", "brick", "ghost"][world.now().day % 5])
    await players[0].slash("daily")
    ((secret,),) = world.sql("SELECT secret FROM puzzles WHERE daily ORDER BY id DESC LIMIT 1")
    for player in players:
        await player.daily(secret)


async def test_it_opens_on_a_board_that_has_players(world, ann):
    await ann.play("rain", "rain")
    assert "Games · All time" in await ann.slash("leaderboard")
    assert "Nobody is on this board" in await ann.slash("leaderboard", board="daily")
    await win_daily(world, ann)
    assert "Daily · This week" in await ann.slash("leaderboard")
    assert "Daily · All time" in await ann.slash("leaderboard", board="daily")
    await world.wait(days=7)
    assert "Games · All time" in await ann.slash("leaderboard")


async def test_tomorrows_daily_is_not_in_the_week_or_month_that_ends_today(world, ann, bob):
    await bob.slash("settings", timezone="Auckland")
    await world.wait_until(datetime(2026, 5, 31, 15, tzinfo=UTC))
    world.draw("crane", "plant")
    await ann.daily("slate", "crane")
    await bob.daily("plant")
    for period in ("week", "month"):
        assert rows(await ann.slash("leaderboard", period=period)) == [("1", "Ann", "11")]
    await world.wait(days=1)
    assert rows(await ann.slash("leaderboard")) == [("1", "Bob", "12")]


async def test_the_streak_board_counts_only_the_servers_language(world, ann, bob):
    await win_daily(world, bob)
    await ann.slash("daily")
    await ann.give_up()
    world.draw("amigo")
    assert "Streak **1**" in await ann.daily("amigo", language="pt")
    assert rows(await ann.slash("leaderboard", board="streak")) == [("1", "Bob", "1")]


async def test_the_menus_change_a_private_copy(world, ann, bob):
    await ann.play("rain", "rain")
    public = await ann.slash("leaderboard")
    copy = await bob.choose(public, "choose-period", "week")
    assert copy.private and "Games · This week" in copy and "All time" in public
    await bob.choose(copy, "choose-board", "streak")
    await bob.choose(copy, "choose-board", "daily")
    assert "Daily · This week" in copy


async def test_a_finished_week_and_month_end_at_the_servers_midnight(world, ann, bob, admin):
    await admin.slash("server settings", timezone="Asia/Tokyo")
    # Sunday 31 May ends a week and a month, at 15:00 UTC in Tokyo.
    await world.wait_until(datetime(2026, 5, 31, 14, 50, tzinfo=UTC))
    await ann.play("rain", "rain")
    assert "Nobody has a score" in await ann.slash("leaderboard", period="last-week")
    await world.wait(minutes=20)
    await bob.play("snow", "snow")
    for period in ("last-week", "last-month"):
        assert rows(await bob.slash("leaderboard", period=period)) == [("1", "Ann", "12")]
    await world.wait(days=7)
    assert rows(await bob.slash("leaderboard", period="last-week")) == [("1", "Bob", "12")]


async def test_the_streak_board_lists_the_streaks_that_are_still_going(world, ann, bob, cat):
    async def streaks():
        return [row[1:] for row in rows(await ann.slash("leaderboard", board="streak"))]

    await win_daily(world, ann, bob, cat)
    await world.wait(days=1)
    await win_daily(world, ann)
    await bob.slash("daily")
    assert await streaks() == [("Ann", "2"), ("Bob", "1"), ("Cat", "1")]
    # Cat has no time zone, so she can catch up until the day that she missed has ended everywhere.
    await world.wait(days=1)
    assert ("Cat", "1") in await streaks()
    await world.wait(hours=12)
    assert await streaks() == [("Ann", "2"), ("Bob", "1")]
    await ann.slash("daily")
    await ann.give_up()
    await world.wait(minutes=1)
    assert await streaks() == [("Bob", "1")]
