"""Background jobs fail and stall alone."""

import asyncio

import pytest

from bot.chat.delivery import scheduler as scheduling
from bot.services.clock import Clock


@pytest.fixture
async def scheduler():
    scheduler = scheduling.Scheduler(Clock())
    yield scheduler
    await scheduler.stop()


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


async def test_a_job_that_is_added_after_the_stop_never_runs(scheduler):
    runs = asyncio.Queue()
    await scheduler.stop()
    scheduler.every(0.001, "Late", lambda: runs.put(None))
    await asyncio.sleep(0)
    assert runs.empty()
