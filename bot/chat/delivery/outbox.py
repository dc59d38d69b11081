"""Bringing Discord up to what the database says, one view at a time.

A job reads the database, sends what is missing, and then records it as sent. So it is safe to run
again, and that is the whole of recovery: the outbox runs it again after a passing failure, and when
the cause of a lasting one may have gone.
"""

import asyncio
from collections.abc import Awaitable, Callable, Container, Hashable
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat.delivery.failures import Undeliverable, log_and_continue
from bot.chat.delivery.gate import Purpose, current_purpose
from bot.chat.delivery.retries import with_retries
from bot.services.clock import Clock
from bot.tasks import BackgroundTasks

ATTEMPTS = 30
"""After these, a job is left to the regular sweep."""
MAX_PARKED = 10_000

Work = Callable[[], Awaitable[object]]
Key = tuple[str, Hashable]
"""The name of a job's purpose, and the view that it updates."""


class _Job(NamedTuple):
    purpose: Purpose
    work: Work
    every: float


class Outbox:
    def __init__(self, clock: Clock, served: Container[int | None] | None = None) -> None:
        """A job for a server that is not in `served` is dropped, and so its view stays due."""
        self._served = served
        self._clock = clock
        self._due: dict[Key, _Job] = {}
        self._parked: LRUCache[Key, _Job] = LRUCache(MAX_PARKED)
        self._swept: LRUCache[Key, Hashable] = LRUCache(MAX_PARKED)
        """The version for which each job was last started by `sweep`."""
        self._changes: LRUCache[int | None, int] = LRUCache(MAX_PARKED)
        """How often each server's permissions or channels have changed."""
        self._runs: dict[Key, asyncio.Event] = {}
        """Each job that is waiting or under way has an event, which is set when it is done."""
        self._jobs = BackgroundTasks()
        self._timers = BackgroundTasks()

    def update(self, purpose: Purpose, view: Hashable, work: Work, *, every: float = 0) -> None:
        """Run `work` soon, and at most once in `every` seconds for this view.

        Calls that come while it is waiting or running share one more run. The work may return False
        to say that it sent nothing, and then the next run need not wait.
        """
        if self._served is not None and purpose.server_id not in self._served:
            return
        key = (purpose.name, view)
        self._due[key] = _Job(purpose, work, every)
        self._parked.pop(key, None)
        self._runs.setdefault(key, asyncio.Event())
        if key not in self._jobs:
            self._jobs.start(self._run_while_due(key), key)

    def sweep(
        self,
        purpose: Purpose,
        view: Hashable,
        work: Work,
        *,
        version: Hashable = None,
        every: float = 0,
    ) -> None:
        """Like `update`, but leave a view alone while this version of it is under way or parked."""
        key = (purpose.name, view)
        is_known = key in self._runs or key in self._parked
        if not is_known or self._swept.get(key) != version:
            self._swept[key] = version
            self.update(purpose, view, work, every=every)

    def is_waiting(self, name: str, view: Hashable) -> bool:
        """Whether a run is due and has not begun, so that it will see any change made by now."""
        return (name, view) in self._due

    def is_parked(self, name: str, view: Hashable) -> bool:
        return (name, view) in self._parked

    def update_later(self, seconds: float, purpose: Purpose, view: Hashable, work: Work) -> None:
        """This does nothing if the view is already waiting for such a call."""

        async def wait_and_update() -> None:
            await self._clock.sleep(seconds)
            self.update(purpose, view, work)

        if (key := (purpose.name, view)) not in self._timers:
            self._timers.start(wait_and_update(), key)

    def cancel_later(self, name: str, view: Hashable) -> None:
        """Undo `update_later`, if its time has not come."""
        self._timers.cancel((name, view))

    async def wait_for(self, name: str, view: Hashable, seconds: float) -> None:
        """Wait until a view has no run waiting or under way, but only for this long."""
        if (run := self._runs.get((name, view))) is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(run.wait(), seconds)

    def retry_parked(self, server_id: int) -> None:
        """Call this when a server's permissions or channels have changed."""
        self._changes[server_id] = self._changes.get(server_id, 0) + 1
        for key, job in list(self._parked.items()):
            if job.purpose.server_id == server_id:
                self._retry(key)

    async def close(self, seconds: float) -> None:
        """Give what is waiting a moment to go out. The next start sends whatever does not."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._runs:
                    await next(iter(self._runs.values())).wait()
        await self._jobs.close()
        await self._timers.close()

    async def _run_while_due(self, key: Key) -> None:
        while job := self._due.pop(key, None):
            purpose, work, every = job
            current_purpose.set(purpose)
            sent, changes = None, self._changes.get(purpose.server_id)
            with log_and_continue(purpose.name):
                try:
                    sent = await with_retries(work, self._clock, attempts=ATTEMPTS)
                except Undeliverable as failure:
                    if self._changes.get(purpose.server_id) == changes:
                        self._park(key, job, failure.retry_in)
                    else:
                        # The cause may have gone during the run, and no later event will say so.
                        self._due.setdefault(key, job)
            if key not in self._due:
                self._runs.pop(key).set()
            if every and sent is not False:
                await self._clock.sleep(every)

    def _park(self, key: Key, job: _Job, seconds: float | None) -> None:
        async def wait_and_retry(seconds: float) -> None:
            await self._clock.sleep(seconds)
            self._retry(key)

        self._parked[key] = job
        if seconds is not None and ("parked", key) not in self._timers:
            self._timers.start(wait_and_retry(seconds), ("parked", key))

    def _retry(self, key: Key) -> None:
        if job := self._parked.get(key):
            _name, view = key
            self.update(job.purpose, view, job.work, every=job.every)
