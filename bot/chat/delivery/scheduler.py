"""Running background jobs at intervals, so that none can delay or stop another.

A repeating `tasks.loop` of discord.py keeps to a timetable by the wall clock. It stalls when that
clock is set back, and runs once for each skipped interval when it is set forward. Here each wait is
measured afresh, so the wall clock does not matter.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import partial
from typing import TypeVar

from bot.chat.delivery.failures import log_and_continue
from bot.services.clock import Clock
from bot.tasks import BackgroundTasks

Item = TypeVar("Item", bound=Hashable)
Work = Callable[[], Awaitable[object]]

WAIT_FOR_ITEM = 1.0
"""How many seconds a slow item may take before the next one starts beside it."""


class Scheduler:
    """Each job has a name, such as "Posting recaps", which the log shows if the job fails."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks = BackgroundTasks()

    def every(self, seconds: float, name: str, work: Work) -> None:
        """Run `work` now and then at each interval, unless a job with this name already runs."""
        if name not in self._tasks:
            self._tasks.start(self._repeat(seconds, name, work), name)

    async def for_each(
        self, name: str, items: Iterable[Item], work: Callable[[Item], Awaitable[object]]
    ) -> None:
        """Work through the items in order, without being stopped by one that fails or is slow.

        A slow item carries on in the background, and later calls skip it until it has finished.
        """
        for item in items:
            if (name, item) not in self._tasks:
                task = self._tasks.start(_attempt(name, partial(work, item)), (name, item))
                await asyncio.wait([task], timeout=WAIT_FOR_ITEM)

    async def stop(self) -> None:
        await self._tasks.cancel()

    async def _repeat(self, seconds: float, name: str, work: Work) -> None:
        loop = asyncio.get_running_loop()
        while True:
            next_run = loop.time() + seconds
            await _attempt(name, work)
            await self._clock.sleep(next_run - loop.time())


async def _attempt(name: str, work: Work) -> None:
    with log_and_continue(name):
        await work()
