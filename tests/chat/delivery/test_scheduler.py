"""Background jobs, and the items within a job, fail and stall alone."""

import asyncio

import pytest

from bot.chat.delivery import scheduler as scheduling
from bot.services.clock import Clock


@pytest.fixture
async def scheduler(monkeypatch):
    monkeypatch.setattr(scheduling, "WAIT_FOR_ITEM", 0.01)
    scheduler = scheduling.Scheduler(Clock())
    yield scheduler
    await scheduler.stop()


async def test_a_failing_or_stuck_item_stops_no_other_and_is_not_started_twice(scheduler, caplog):
    started = []

    async def send(item):
        started.append(item)
        if item == "failing":
            raise ConnectionError
        if item == "stuck":
            await asyncio.Event().wait()

    for _ in range(2):
        await scheduler.for_each("Sending", ["stuck", "failing", "fine"], send)
    assert started == ["stuck", "failing", "fine", "failing", "fine"]
    assert "Sending failed: ConnectionError" in caplog.text


async def test_a_job_runs_again_after_it_fails_and_while_another_is_stuck(scheduler):
    runs = asyncio.Queue()

    async def fail():
        runs.put_nowait(None)
        raise ConnectionError

    scheduler.every(0.001, "Stuck", asyncio.Event().wait)
    scheduler.every(0.001, "Failing", fail)
    async with asyncio.timeout(30):
        for _ in range(3):
            await runs.get()
