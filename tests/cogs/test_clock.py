"""The bot recovers when the machine's clock is set back or forward, or starts in the wrong year."""

from contextlib import asynccontextmanager

import pytest


@asynccontextmanager
async def started_next_year(world):
    world.set_clock(days=365)
    await world.restart()
    yield
    world.set_clock(days=-365)
    await world.restart()


@pytest.mark.parametrize("minutes", [-24, 24 * 60])
async def test_a_failed_card_is_retried_once_a_minute_after_the_clock_jumps(world, ann, minutes):
    messages = f"/channels/{world.channel.id}/messages"
    world.refuse("POST", messages, 503, times=None)
    await ann.slash("challenge")
    await ann.dm.say("rain")
    await world.wait(minutes=1)
    before = len(world.calls("POST", messages))
    world.set_clock(minutes=minutes)
    for tries in (1, 2):
        await world.wait(minutes=1)
        assert len(world.calls("POST", messages)) == before + tries


async def test_recaps_resume_after_a_start_with_next_years_date(world, admin):
    news = world.new_channel()
    await admin.slash("server settings", recap_channel=news)
    await world.wait(hours=10)
    async with started_next_year(world):
        await world.wait(minutes=1)
    await world.wait(minutes=1)
    for days, secret in enumerate(("crane", "plant"), 1):
        world.draw(secret)
        await admin.daily(secret)
        await world.wait(days=1)
        assert sum("Recap of" in each for each in world.public(news)) == days


async def test_a_recap_is_not_repeated_when_the_clock_goes_back_a_day(world, admin):
    news = world.new_channel()
    await admin.slash("server settings", recap_channel=news)
    await world.wait(hours=10)
    world.draw("crane")
    await admin.daily("crane")
    await world.wait(days=1)
    posted = len(world.public(news))
    assert "Recap of" in world.public(news)[-1]
    world.set_clock(days=-1)
    await world.wait(minutes=1)
    await world.wait(days=1)
    assert len(world.public(news)) == posted


@pytest.mark.parametrize("hours", [-1, 1])
async def test_a_cooldown_lasts_its_own_time_whatever_the_clock_says(world, ann, hours):
    for _ in range(5):
        await ann.slash("privacy export")
    world.set_clock(hours=hours)
    assert "5 exports" in await ann.slash("privacy export")
    for _ in range(2):
        await world.wait(seconds=31)
    assert "Here is" in await ann.slash("privacy export")


async def test_handled_requests_are_still_pruned_after_one_was_dated_next_year(world, ann):
    async with started_next_year(world):
        await ann.play("rain")
    await ann.guess("area")
    await world.wait(hours=2)
    assert world.sql("SELECT id FROM events") == []


async def test_a_game_last_played_next_year_can_be_given_up_by_anyone(world, ann, bob):
    async with started_next_year(world):
        await ann.play("rain", "area")
    assert (await bob.give_up()).reveals("rain")


async def test_a_guess_dated_next_year_does_not_count_as_one_in_a_row(world, ann, admin):
    await admin.slash("server settings", in_a_row=1)
    async with started_next_year(world):
        await ann.play("rain", "area")
    assert "8 guesses left" in await ann.guess("bolt")


async def test_challenges_dated_next_year_do_not_use_up_this_hours_limit(world, ann, monkeypatch):
    monkeypatch.setattr("bot.services.challenges.limits.MAX_AN_HOUR", 1)
    async with started_next_year(world):
        await ann.challenge("rain")
    assert "limit" not in await ann.slash("challenge")


async def test_scores_count_again_after_a_reset_dated_next_year(world, ann, admin):
    async with started_next_year(world):
        await admin.press(await admin.slash("server reset"), "Reset")
    world.draw("crane")
    await ann.daily("crane")
    assert "**Ann**" in await ann.slash("leaderboard", board="daily")


async def test_games_dated_next_year_do_not_use_up_todays_ranked_games(world, ann, monkeypatch):
    monkeypatch.setattr("bot.services.scores.crediting.COUNTED_A_DAY", 1)
    async with started_next_year(world):
        await ann.play("rain", "rain")
    await ann.play("mist", "mist")
    assert "**Ann** · 24 points" in await ann.slash("leaderboard", period="all")


async def test_todays_daily_returns_after_one_was_played_next_year(world, ann):
    async with started_next_year(world):
        world.draw("crane")
        await ann.daily("crane")
    assert "6 guesses left" in await ann.slash("daily")


async def test_a_zone_chosen_next_year_is_in_force_now(world, ann):
    async with started_next_year(world):
        await ann.slash("settings", timezone="Los Angeles")
    await world.wait(days=2)
    assert "Daily 2" in await ann.slash("daily")
