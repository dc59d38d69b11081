"""Players in every part of the world play once each day, and keep their streaks."""

import itertools
import random
from datetime import UTC, datetime

import pytest

from bot.game import days
from bot.model.players import Person
from bot.services import calendar
from bot.services.accounts import preferences, server_settings
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.daily import dailies, streaks
from bot.services.play import guessing
from bot.services.runner import Services
from bot.storage.queries import games
from tests.services.simulation import SmallLexicon

ZONES = (
    *("Pacific/Pago_Pago", "America/Los_Angeles", "America/New_York", "America/St_Johns"),
    *("Europe/London", "Europe/Paris", "Asia/Kathmandu", "Asia/Tokyo", "Australia/Adelaide"),
    *("Pacific/Auckland", "Pacific/Kiritimati"),
)
SERVER, DAYS = 7, 8
START = 63
"""North America's summer time starts four days after this daily."""


class Traveller:
    def __init__(self, database):
        self.now = days.moment_of(days.date_of(START - 2))
        clock = Clock(lambda: datetime.fromtimestamp(self.now, UTC))
        self.services = Services(database, lambda _: SmallLexicon(), clock, random.Random(0).choice)
        self.requests = itertools.count(1)
        self.won = []

    async def act(self, use_case, *arguments):
        actor = Actor(Person(1, "Ann", "Ann"), Place(8, SERVER), next(self.requests), manager=True)
        return await self.services.write_as(actor, use_case, *arguments)

    async def win_if_offered(self):
        board = await self.act(dailies.begin)
        if board.open:
            game = await self.services.read(lambda tx: games.load(tx.db, board.id))
            await self.act(guessing.guess, board.id, game.play.secret)
            self.won.append(board.daily)

    async def streak(self):
        own = (await self.services.read(calendar.daily_status, 1)).streak.current
        assert (await self.services.read(streaks.in_server, SERVER)).get(1, 0) == own
        return own


def is_ahead(zone, other):
    moments = (days.moment_of(days.date_of(each)) for each in (START - 1, START + DAYS))
    return any(
        days.local_time(at, zone).utcoffset() > days.local_time(at, other).utcoffset()
        for at in moments
    )


@pytest.mark.parametrize("seed", range(66))
async def test_playing_on_each_local_day_keeps_a_streak(store, seed):
    """A player who is east of the zone in force answers at the latest when they are turned away.

    Until they do, their visits look just like those of someone further west who skipped a day.
    """
    chance, zone = random.Random(seed), ZONES[seed % len(ZONES)]
    server_zone = chance.choice(("UTC", "UTC", "America/Chicago", "Asia/Tokyo"))
    chooses_on = chance.choice([None, None, *range(1, DAYS)])
    async with store.open() as database:
        ann = Traveller(database)
        await ann.act(server_settings.configure, server_settings.Changes({"zone": server_zone}))
        has_chosen = False
        for day in range(DAYS):
            hour = chance.choice((0, 23, chance.randrange(3, 24)))
            ann.now = days.moment_of(days.date_of(START + day), zone, hour) + chance.randrange(3600)
            if day == chooses_on and chance.random() < 0.5:
                await ann.act(preferences.choose_zone, zone)
                has_chosen = True
            await ann.win_if_offered()
            is_behind = ann.won[-1] < START + day
            if not has_chosen and (day == chooses_on or is_behind):
                assert day == chooses_on or is_ahead(zone, server_zone)
                was_turned_away = len(ann.won) <= day
                await ann.act(preferences.choose_zone, zone)
                has_chosen = True
                if was_turned_away:
                    await ann.win_if_offered()
            assert ann.won == list(range(ann.won[0], ann.won[0] + len(ann.won)))
            assert await ann.streak() == len(ann.won) >= day
        ann.now += 4 * days.DAY
        assert await ann.streak() == 0


async def test_a_player_who_is_a_day_behind_loses_their_streak_by_skipping_a_day(store):
    async with store.open() as database:
        ann = Traveller(database)
        ann.now = days.moment_of(days.date_of(START), "Asia/Tokyo", 7)
        await ann.win_if_offered()
        await ann.act(preferences.choose_zone, "Tokyo")
        for day in (1, 3):
            ann.now = days.moment_of(days.date_of(START + day), "Asia/Tokyo", 23)
            await ann.win_if_offered()
        assert ann.won == [START - 1, START, START + 3]
