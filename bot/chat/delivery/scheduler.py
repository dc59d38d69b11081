"""Running background jobs at intervals, so that none can delay or stop another.

A repeating `tasks.loop` of discord.py keeps to a timetable by the wall clock. It stalls when that
clock is set back, and runs once for each skipped interval when it is set forward. Here each wait is
measured afresh, so the wall clock does not matter.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar

from discord.ext import tasks

from bot.chat.delivery.failures import log_and_continue

Item = TypeVar("Item", bound=Hashable)
Work = Callable[[], Awaitable[object]]

WAIT_FOR_ITEM = 1.0
"""How many seconds a slow item may take before the next one starts beside it."""


class Scheduler:
    """Each job has a name, such as "Posting recaps", which the log shows if the job fails."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}

    def every(self, seconds: float, name: str, work: Work) -> None:
        """Run `work` now and then at each interval, unless a job with this name already runs."""
        if name not in self._tasks:
            self._start(name, _repeat(seconds, name, work))

    async def for_each(
        self, name: str, items: Iterable[Item], work: Callable[[Item], Awaitable[object]]
    ) -> None:
        """Work through the items in order, without being stopped by one that fails or is slow.

        A slow item carries on in the background, and later calls skip it until it has finished.
        """
        for item in items:
            if (name, item) not in self._tasks:
                task = self._start((name, item), _attempt(name, partial(work, item)))
                await asyncio.wait([task], timeout=WAIT_FOR_ITEM)

    async def stop(self) -> None:
        running = list(self._tasks.values())
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _start(self, key: Hashable, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._tasks[key] = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._tasks.pop(key))
        return task


async def idle_for(seconds: float) -> None:
    """Sleep as background work does.

    The simulator behind the demo and the tests holds every action up until an `asyncio.sleep` has
    ended, but it knows that a `tasks.loop` between two turns is idle.
    """

    @tasks.loop(seconds=max(seconds, 0))
    async def timer() -> None:
        if timer.current_loop:
            timer.stop()

    await timer.start()


async def _repeat(seconds: float, name: str, work: Work) -> None:
    loop = asyncio.get_running_loop()
    while True:
        next_run = loop.time() + seconds
        await _attempt(name, work)
        await idle_for(next_run - loop.time())


async def _attempt(name: str, work: Work) -> None:
    with log_and_continue(name):
        await work()
