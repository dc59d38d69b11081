"""The upgrade repairs what an earlier release stored while the clock was a year ahead."""

import sqlite3
import time
from contextlib import closing

import pytest
from discord.utils import DISCORD_EPOCH

from bot.game import days
from bot.storage.backends.sqlite.schema import migrations

ROWS = """
    INSERT INTO players (id, name, zone_from, reached) VALUES (1, 'Ann', {at}, {day});
    INSERT INTO servers (id, recapped, seasons_settled, reset_at, left_at)
        VALUES (1, {day}, {day}, {at}, {at});
    INSERT INTO members (server_id, player_id, name, reset_at) VALUES (1, 1, 'Ann', {at});
    INSERT INTO reminders VALUES (1, 9, {at}, {at}, {day}, NULL);
    INSERT INTO events VALUES (1, {at});
    INSERT INTO puzzles (id, rules, secret, daily) VALUES (1, '', 'crane', {day});
    INSERT INTO games (id, puzzle_id, mode, hard, player_id, started_at, expires_at)
        VALUES (1, 1, 'daily', FALSE, 1, {at}, {at});
    INSERT INTO guesses VALUES (1, 1, 'plant', 'BBGGB', 1, {at});
    INSERT INTO challenges (race, status, code, rules, created_at, closes_at, reachable)
        VALUES (FALSE, 'prompt', 'a', '', {at}, {at}, FALSE);
    INSERT INTO credits VALUES (1, 'games', 1, {at}, 1, 1, 12);"""
MOMENTS = """
    SELECT zone_from FROM players UNION SELECT reset_at FROM servers
    UNION SELECT left_at FROM servers UNION SELECT reset_at FROM members
    UNION SELECT chosen_at FROM reminders UNION SELECT due_at FROM reminders
    UNION SELECT at FROM events UNION SELECT started_at FROM games
    UNION SELECT expires_at FROM games UNION SELECT at FROM guesses
    UNION SELECT created_at FROM challenges UNION SELECT closes_at FROM challenges
    UNION SELECT at FROM credits UNION SELECT first_at FROM totals"""
DAYS = """
    SELECT reached FROM players UNION SELECT recapped FROM servers
    UNION SELECT seasons_settled FROM servers UNION SELECT last_daily FROM reminders
    UNION SELECT daily FROM puzzles JOIN games ON puzzle_id = puzzles.id WHERE mode = 'daily'"""


def day_of(moment):
    return days.daily_on(days.local_date(moment, "UTC"))


def upgraded(at, more=""):
    """Return the moments and the days that remain of rows that were stored at this time."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript("".join(migrations()[:7]) + "PRAGMA foreign_keys = OFF;")
        db.executescript(ROWS.format(at=at, day=day_of(at)) + more + migrations()[7])
        return [{value for (value,) in db.execute(sql)} for sql in (MOMENTS, DAYS)]


def test_next_years_dates_are_brought_back():
    moments, numbers = upgraded(int(time.time()) + 365 * days.DAY)
    assert max(moments) <= time.time() and max(numbers) <= day_of(time.time())


@pytest.mark.parametrize("ahead", [-days.DAY, days.DAY])
def test_possible_dates_are_left_alone(ahead):
    at = int(time.time()) + ahead
    assert upgraded(at) == [{at}, {day_of(at)}]


def test_nothing_is_changed_if_a_message_shows_that_this_clock_is_behind():
    at = int(time.time()) + 365 * days.DAY
    board = f"INSERT INTO boards VALUES (1, 1, {(at * 1000 - DISCORD_EPOCH) << 22}, 1);"
    assert upgraded(at, board) == [{at}, {day_of(at)}]
