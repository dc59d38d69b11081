"""A bot that is restarted without end stays within Discord's daily allowance of logins."""

import pytest
from discord import SessionStartLimits

from bot.game.days import DAY
from bot.hosting.logins import seconds_to_wait


def wait_with(remaining, seconds_left):
    return seconds_to_wait(
        SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
        )
    )


@pytest.mark.parametrize("shards", [1, 3, 16])
@pytest.mark.parametrize("seconds_per_crash", [0.1, 11, 80])
def test_a_day_of_crashes_never_uses_up_the_allowance(shards, seconds_per_crash):
    now, remaining = 0, 1000
    while (now := now + wait_with(remaining, DAY - now) + seconds_per_crash) < DAY:
        remaining -= shards
        assert remaining > 50


def test_an_ordinary_start_does_not_wait():
    assert wait_with(1000, DAY) == wait_with(501, DAY) == 0


def test_a_bot_that_is_repaired_during_a_crash_loop_connects_within_minutes():
    assert 0 < wait_with(500, DAY) < 240
