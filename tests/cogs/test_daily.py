"""The daily puzzle, days and streaks. The simulator's clock starts on 2026-01-01, 00:00 UTC."""

import re
from datetime import UTC, datetime

import pytest

from bot.game.errors import Refusal
from bot.services.daily import dailies
from tests.lexicons import EditedEnglish
from wordlists.word_list import ENGLISH_WORDS

MISSES = ["buzzy", "fuzzy", "dizzy", "fizzy", "jazzy", "muzzy"]


def utc(month, day, hour=0, minute=0):
    return datetime(2026, month, day, hour, minute, tzinfo=UTC)


def number(board):
    return int(re.search(r"Daily (\d+)", board.text)[1])


async def win(world, player, **options):
    day = number(await player.slash("daily", **options))
    return await player.guess(world.sql("SELECT secret FROM puzzles WHERE daily = ?", day)[0][0])


async def test_one_private_word_for_everybody_and_one_try_each(world, ann, bob):
    world.draw("crane")
    board = await ann.daily("slate", "crane")
    assert board.private
    assert "5 letters · 6 guesses" in board
    assert "You got it in 1" in await bob.dm.daily("crane", hard=True)
    for elsewhere in (ann.dm, ann.at(await world.new_server())):
        again = await elsewhere.slash("daily")
        assert "You got it in 2" in again
        assert f"next daily comes <t:{utc(1, 2).timestamp():.0f}:R>" in again
    assert (await bob.slash("share")).text == "Word Code 1 1/6*\n\n🟩🟩🟩🟩🟩"


async def test_a_past_daily_gives_no_points_and_no_streak(world, ann):
    await world.wait(days=2)
    assert "today's, which is 3" in await ann.slash("daily", number=4)
    assert "today's, which is 3" in await ann.slash("daily", number=0)
    assert "points" not in await win(world, ann, number=2)
    assert "Word Code 2 1/6 (archive)" in await ann.slash("share")
    assert "Nobody is on this board" in await ann.slash("leaderboard", board="daily")
    board = await win(world, ann)
    assert "Streak **1**, best 1" in board
    assert number(await ann.press(board, "Play again")) == 1


async def test_no_word_repeats_until_the_list_is_used_up_and_none_changes(world, ann, bob):
    few = ("crane", "plate", "slate")
    world.lexicon = EditedEnglish(secrets=few)
    await world.restart()
    for _ in range(6):
        await win(world, ann)
        await world.wait(days=1)
    drawn = [secret for (secret,) in world.sql("SELECT secret FROM puzzles ORDER BY daily")]
    assert sorted(drawn[:3]) == sorted(drawn[3:]) == list(few)

    world.lexicon = ENGLISH_WORDS
    await world.restart()
    assert "You got it in 1" in await bob.daily(drawn[0], number=1)


async def test_a_daily_won_after_midnight_counts_for_its_own_day(world, ann):
    world.draw("crane")
    await world.wait_until(utc(1, 1, 23, 59))
    await ann.daily()
    await world.wait(minutes=2)
    board = await ann.guess("crane")
    assert number(board) == 1
    assert "Today's daily is open" in board
    assert "Streak **2**" in await win(world, ann)


async def test_the_day_turns_at_local_midnight_when_the_clocks_change(world, ann):
    await ann.slash("settings", timezone="new york")
    midnights = {67: utc(3, 8, 5), 68: utc(3, 9, 4), 305: utc(11, 1, 4), 306: utc(11, 2, 5)}
    for day, midnight in midnights.items():
        await world.wait_until(midnight)
        assert number(await ann.slash("daily")) == day
        await ann.give_up()
        if day + 1 in midnights:
            await world.wait(seconds=(midnights[day + 1] - midnight).total_seconds() - 1)
            assert number(await ann.slash("daily")) == day


async def test_a_skipped_or_lost_day_ends_a_streak(world, ann):
    for streak in (1, 2, 3):
        assert f"Streak **{streak}**" in await win(world, ann)
        await world.wait(days=1)
    assert "streak **3**" in await ann.slash("stats")
    await world.wait(days=1, hours=12)
    assert "streak **0** · best **3**" in await ann.slash("stats")
    assert "Streak **1**, best 3" in await win(world, ann)
    await world.wait(days=1)
    await ann.daily()
    assert "Streak **0**, best 3" in await ann.give_up()


async def test_a_daily_that_was_left_is_lost_a_day_after_its_day(world, ann):
    world.draw("crane")
    board = await ann.daily("slate")
    await world.wait_until(utc(1, 2, 23, 59))
    assert "No games finished" in await ann.slash("stats")
    await world.wait(minutes=1)
    assert "Played **1** · Won **0**" in await ann.slash("stats")
    assert "time ran out" in await ann.fill(board, "Guess", "crane")


async def test_the_first_zone_holds_at_once_and_a_change_after_a_day(world, ann):
    await world.wait_until(utc(1, 5, 2))
    await ann.slash("settings", timezone="America/Los_Angeles")
    assert number(await win(world, ann)) == 4
    assert "changing to **Asia/Tokyo**" in await ann.slash("settings", timezone="Asia/Tokyo")
    await world.wait(hours=23)
    assert number(await win(world, ann)) == 5
    await world.wait(hours=1)
    assert number(await ann.slash("daily")) == 6


async def test_a_change_of_zone_gives_no_second_try_and_mends_no_missed_day(world, ann, bob):
    await ann.slash("settings", timezone="UTC")
    await win(world, ann)
    await world.wait_until(utc(1, 3, 2))
    await win(world, bob)
    for player in (ann, bob):
        await player.slash("settings", timezone="Honolulu")
        await player.slash("settings", timezone="Pago Pago")
    assert "You got it" in await bob.slash("daily")
    board = await win(world, ann)
    assert number(board) == 3
    assert "Streak **1**" in board


async def test_moving_east_skips_no_day_of_a_streak(world, ann):
    await win(world, ann)
    await world.wait_until(utc(1, 2, 14))
    await ann.slash("settings", timezone="Sydney")
    assert [number(await win(world, ann)) for _ in range(2)] == [2, 3]
    assert "streak **3**" in await ann.slash("stats")


async def test_zones_are_completed_and_bad_ones_refused(ann):
    assert (await ann.complete("settings", "timezone", "lond"))[0] == "Europe/London"
    for zone in ("Mars", "../../etc/passwd", "GMT+", " "):
        assert "don't know that time zone" in await ann.slash("settings", timezone=zone)


async def test_a_daily_counts_where_it_was_played_or_shared_and_nowhere_else(world, ann):
    second, third, fourth = [ann.at(await world.new_server()) for _ in range(3)]
    world.draw("crane")
    await ann.daily("slate")
    await second.guess("crane")
    await third.slash("share")
    await fourth.slash("daily")
    await ann.slash("share")
    counted = [
        "11 points · won 1/1" in await each.slash("leaderboard", board="daily")
        for each in (ann, second, third, fourth)
    ]
    assert counted == [True, True, True, False]


async def test_play_again_skips_the_dailies_tried_before_a_deletion(world, ann):
    await world.wait(days=3)
    await win(world, ann)
    await win(world, ann, number=3)
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert number(await ann.press(await win(world, ann, number=1), "Play again")) == 2


async def test_there_is_no_other_daily_once_all_have_been_tried(world, ann):
    world.draw("crane")
    await ann.daily("crane")
    with pytest.raises(Refusal, match="tried every daily"):
        await world.run_use_case(ann, dailies.begin_another)
