"""The background task that moves matches on at their deadlines.

Whatever lets players in starts one: the page and the Discord client each do. Several can run at
once, in one process or in many, because each step checks the stored deadline in its transaction.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from bot.game.days import MINUTE
from bot.model.events import Event, EventsMissed, MatchPhaseChanged
from bot.services.matches import deadlines
from bot.services.runner import Services
from bot.storage.errors import DatabaseUnavailable
from bot.tasks import BackgroundTasks

HEARTBEAT_EVERY = 2
IDLE_CHECK_EVERY = MINUTE
"""With no match open, only an event that was lost could hide a new one."""
LONGEST_STALL = 5
"""A process that could not run for more seconds than this counts as having been down."""
SHORTEST_SLEEP = 0.01

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._tasks = BackgroundTasks()
        self._unsubscribe: list[Callable[[], None]] = []
        self._sleeper: asyncio.Task[object] | None = None
        self._has_news = False
        self._was_down = True
        self._expected_at = 0.0
        """When the next tick should begin, on a clock that setting the date does not move."""

    async def start(self) -> None:
        """When this returns, the outage has been given back. Starting again does nothing."""
        if self._unsubscribe:
            return
        self._unsubscribe = [
            self._services.events.subscribe(kind, self._wake, from_any_process=True)
            for kind in (MatchPhaseChanged, EventsMissed)
        ]
        self._tasks.start(self._run(await self._try_tick()))

    async def stop(self) -> None:
        while self._unsubscribe:
            self._unsubscribe.pop()()
        await self._tasks.close()

    async def _tick(self) -> float:
        """Do what is due, and return the seconds until something next will be."""
        services = self._services
        self._has_news = False
        schedule = await services.read(deadlines.schedule)
        if not schedule.deadlines:
            self._was_down, self._expected_at = False, time.perf_counter()
            return IDLE_CHECK_EVERY
        if self._was_down or self._has_stalled():
            self._expected_at = time.perf_counter()
            await services.write(deadlines.give_back_outage)
            self._was_down = False
            schedule = await services.read(deadlines.schedule)
        elif abs(services.now() - schedule.heartbeat_at) >= HEARTBEAT_EVERY / 2:
            await services.write(deadlines.beat)
        now = services.now()
        for match_id, deadline in schedule.deadlines.items():
            if deadline <= now and not self._has_stalled():
                await self._advance(match_id)
        waits = (each - services.now() for each in schedule.deadlines.values() if each > now)
        return max(min((HEARTBEAT_EVERY, *waits)), SHORTEST_SLEEP)

    def _has_stalled(self) -> bool:
        """Whether this tick is very late, because the process or the database stood still."""
        return time.perf_counter() - self._expected_at > LONGEST_STALL

    async def _advance(self, match_id: int) -> None:
        try:
            await self._services.write(deadlines.advance, match_id)
        except DatabaseUnavailable:
            raise
        except Exception:
            log.exception("Moving match %d on failed", match_id)

    async def _try_tick(self) -> float:
        seconds: float = HEARTBEAT_EVERY
        self._expected_at = min(self._expected_at, time.perf_counter())
        try:
            seconds = await self._tick()
        except DatabaseUnavailable:
            # Nobody can guess either, so this is an outage too.
            self._was_down = True
        except Exception:
            log.exception("Keeping the time of matches failed")
        self._was_down |= self._has_stalled()
        self._expected_at = time.perf_counter() + seconds
        return seconds

    async def _run(self, seconds: float) -> None:
        while True:
            if not self._has_news:
                self._sleeper = asyncio.current_task()
                await self._services.clock.sleep(seconds)
                self._sleeper = None
            seconds = await self._try_tick()

    def _wake(self, _: Event) -> None:
        """A new deadline may be sooner than the one that the task is sleeping towards."""
        self._has_news = True
        if self._sleeper is not None:
            self._sleeper.cancel()
            self._sleeper = None
            self._tasks.start(self._run(0))
