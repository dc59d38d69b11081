"""While the machine's clock differs from Discord's, the bot changes nothing."""

from types import SimpleNamespace

import pytest

from bot.services import upkeep


@pytest.fixture
def clock(world, monkeypatch):
    """The simulator sends no Date header, and only the bot's own tasks see its monotonic clock."""
    simulated = SimpleNamespace(monotonic=lambda: world.env.now().timestamp())
    monkeypatch.setattr("bot.services.clock.time", simulated)
    return world.bot.services.clock


def everything_stored(world):
    with world.store.snapshot() as db:
        return list(db.iterdump())


@pytest.mark.parametrize("days", [365, -1])
async def test_nothing_changes_until_the_clock_is_right(world, ann, clock, days):
    world.draw("crane")
    await ann.daily("plant")
    await ann.challenge("rain")
    await world.bot.services.write(upkeep.heartbeat)
    clock.note_true_time(world.now())
    before = everything_stored(world)

    world.set_clock(days=days)
    await world.wait(minutes=1)
    for command in ("daily", "stats"):
        assert "My clock is wrong" in await ann.slash(command)
    assert everything_stored(world) == before

    world.set_clock(days=-days)
    assert "5 guesses left" in await ann.slash("daily")


async def test_a_clock_that_is_a_few_minutes_out_is_put_up_with(world, ann, clock):
    assert clock.skew() is None
    clock.note_true_time(world.now())
    world.set_clock(minutes=4)
    assert clock.skew() == pytest.approx(240)
    assert "6 guesses left" in await ann.slash("daily")


@pytest.mark.parametrize("minutes", [-24, 24 * 60])
async def test_a_failed_card_is_retried_after_the_clock_jumps(world, ann, minutes, monkeypatch):
    monkeypatch.setattr("bot.chat.challenges.card_publisher.LONGEST_WAIT", 0)
    messages = f"/channels/{world.channel.id}/messages"
    world.refuse("POST", messages, 503, times=4)
    await ann.slash("challenge")
    await ann.dm.say("rain")
    world.set_clock(minutes=minutes)
    await world.wait(seconds=15)
    assert len(world.public()) == 1 and len(world.calls("POST", messages)) == 5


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
