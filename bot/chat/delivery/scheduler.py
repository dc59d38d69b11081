"""Running background jobs at intervals, so that none can delay or stop another.

A repeating `tasks.loop` of discord.py keeps to a timetable by the wall clock. It stalls when that
clock is set back, and runs once for each skipped interval when it is set forward. Here each wait is
measured afresh, so the wall clock does not matter.
"""

import asyncio
from collections.abc import Awaitable, Callable

from bot.chat.delivery.failures import log_and_continue
from bot.services.clock import Clock
from bot.tasks import BackgroundTasks

Work = Callable[[], Awaitable[object]]


class Scheduler:
    """Each job has a name, such as "Posting recaps", which the log shows if the job fails."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks = BackgroundTasks()

    def every(self, seconds: float, name: str, work: Work) -> None:
        """Run `work` now and then at each interval, unless a job with this name already runs."""
        if name not in self._tasks:
            self._tasks.start(self._repeat(seconds, name, work), name)

    async def stop(self) -> None:
        await self._tasks.close()

    async def _repeat(self, seconds: float, name: str, work: Work) -> None:
        loop = asyncio.get_running_loop()
        while True:
            next_run = loop.time() + seconds
            with log_and_continue(name):
                await work()
            await self._clock.sleep(next_run - loop.time())
