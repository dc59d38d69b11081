"""Keeping hold of background tasks, so that they can be awaited or cancelled together."""

import asyncio
from collections.abc import Coroutine, Hashable
from typing import Any


class BackgroundTasks:
    """Each task is forgotten when it ends. `key in tasks` says whether one is still running."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[Any]] = {}
        self.is_closed = False

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running and not self._running[key].done()

    def start(self, work: Coroutine[Any, Any, None], key: Hashable = None) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.add(task, key)
        return task

    def add(self, task: asyncio.Task[Any], key: Hashable = None) -> None:
        """A task with no key is its own key."""
        key = task if key is None else key

        def forget(_: object) -> None:
            if self._running.get(key) is task:
                del self._running[key]

        self._running[key] = task
        task.add_done_callback(forget)
        if self.is_closed:
            task.cancel()

    def cancel(self, key: Hashable) -> None:
        if task := self._running.pop(key, None):
            task.cancel()

    async def wait(self, seconds: float) -> None:
        """Wait until the running tasks have ended, but for no longer than this."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=seconds)

    async def close(self) -> None:
        """Cancel these tasks and any later one, which would find the database closed."""
        self.is_closed = True
        running = list(self._running.values())
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
