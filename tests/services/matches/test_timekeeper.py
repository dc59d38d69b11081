"""The timekeeper moves a match on, and gives back the time that the bot was down."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.model.games import Status
from bot.model.matches import Phase
from bot.services import timekeeper
from bot.services.matches import hosting
from bot.services.timekeeper import HEARTBEAT_EVERY, Timekeeper
from bot.storage.errors import DatabaseUnavailable
from tests.services.matches.table import ANN, BOB, in_phase

NEXT_PHASE = {
    Phase.LOBBY: Phase.CLOSED,
    Phase.COUNTDOWN: Phase.ROUND,
    Phase.ROUND: Phase.BREAK,
    Phase.BREAK: Phase.ROUND,
}


class Alarm:
    """This stands in for sleeping. Time passes only as far as the timekeeper has asked."""

    def __init__(self, table):
        self._table, self._sleep, self._is_set = table, None, asyncio.Event()

    async def sleep(self, seconds):
        rung = asyncio.Event()
        self._sleep = self._table.now + seconds, rung
        self._is_set.set()
        try:
            await rung.wait()
        finally:
            self._is_set.clear()

    async def due_at(self):
        await asyncio.sleep(0)
        await asyncio.wait_for(self._is_set.wait(), 20)
        return self._sleep[0]

    async def pass_until(self, moment):
        while (due := await self.due_at()) <= moment:
            self._table.now = max(self._table.now, due)
            self._is_set.clear()
            self._sleep[1].set()
        self._table.now = moment


@asynccontextmanager
async def keeping_time(table, **changes):
    alarm = Alarm(table)
    clock = replace(table.services.clock, sleep=alarm.sleep)
    keeper = Timekeeper(replace(table.services, clock=clock, **changes))
    await keeper.start()
    try:
        yield alarm
    finally:
        await keeper.stop()


async def test_an_idle_timekeeper_wakes_for_a_new_match_and_keeps_each_deadline(table):
    async with keeping_time(table) as alarm:
        await alarm.due_at()
        await table.lobby(ANN, BOB, rounds=2, minutes=1)
        await table.act(ANN, hosting.start, table.match_id)
        began = table.now
        for seconds, phase in ((5, "round"), (65, "break"), (80, "round"), (140, "podium")):
            await alarm.pass_until(began + seconds - 0.1)
            assert (await table.state()).match.phase != phase
            await alarm.pass_until(began + seconds)
            assert (await table.state()).match.phase == phase


@pytest.mark.parametrize("phase", NEXT_PHASE)
async def test_a_restart_gives_back_the_time_that_the_bot_was_down(table, phase):
    before = await in_phase(table, phase)
    async with keeping_time(table) as alarm:
        await alarm.pass_until(table.now + HEARTBEAT_EVERY)
    table.now += 3600

    async with keeping_time(table) as alarm:
        after = await table.state()
        assert (after.match.phase, after.standings) == (phase, before.standings)
        assert after.match.deadline == before.match.deadline + 3600
        await alarm.pass_until(after.match.deadline)
        assert (await table.state()).match.phase is NEXT_PHASE[phase]


async def test_a_restart_leaves_a_podium_alone(table):
    before = await in_phase(table, Phase.PODIUM)
    table.now += 3600
    async with keeping_time(table):
        assert (await table.state()).match == before.match


async def test_an_outage_is_not_counted_in_a_players_time(table):
    await in_phase(table, Phase.ROUND)
    async with keeping_time(table) as alarm:
        await alarm.pass_until(table.now + 10)
    table.now += 3600
    async with keeping_time(table):
        assert (await table.guess(ANN, "crane", after=1)).status is Status.WON
    assert (await table.state()).standing_of(ANN.id).seconds == 11


async def test_a_second_timekeeper_gives_nothing_back_while_the_first_runs(table):
    deadline = (await in_phase(table, Phase.ROUND)).match.deadline
    async with keeping_time(table) as alarm:
        await alarm.pass_until(table.now + 30)
        async with keeping_time(table):
            assert (await table.state()).match.deadline == deadline


async def test_time_without_the_database_is_given_back(table):
    class Unreliable:
        is_down = False

        def __getattr__(self, name):
            if self.is_down:
                raise DatabaseUnavailable("it is down")
            return getattr(table.services.database, name)

    deadline, database = (await in_phase(table, Phase.ROUND)).match.deadline, Unreliable()
    async with keeping_time(table, database=database) as alarm:
        await alarm.due_at()
        database.is_down = True
        await alarm.pass_until(table.now + 98)
        database.is_down = False
        await alarm.pass_until(table.now + 2)
    assert (await table.state()).match.deadline == deadline + 100


async def test_time_in_which_the_process_stood_still_is_given_back(table, monkeypatch):
    monkeypatch.setattr(timekeeper, "time", SimpleNamespace(perf_counter=lambda: table.now))
    deadline = (await in_phase(table, Phase.ROUND)).match.deadline
    async with keeping_time(table) as alarm:
        await alarm.due_at()
        table.now += 100
        await alarm.pass_until(table.now)
    assert (await table.state()).match.deadline == deadline + 100
