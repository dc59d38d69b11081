"""Spending Discord's 50 requests a second in order of need, and fairly between servers.

Every request waits here, including discord.py's own retries, because the gate hooks into the HTTP
session. Answers to interactions do not, as Discord does not count them.
"""

import asyncio
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import NamedTuple

import aiohttp
from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from bot.tasks import BackgroundTasks

REQUESTS_A_SECOND, BURST = 40, 6
"""Together these stay under Discord's limit in any one second, with room for uneven arrival."""
SERVER_SHARE = 10
"""A server that has made this many requests in a second goes behind everyone who has not."""
SERVERS_REMEMBERED = 10_000

_COUNTED = re.compile(r"/api/v\d+/(?!interactions/|webhooks/)")


class Priority(IntEnum):
    BOARD = 0
    CARD = 1
    REMINDER = 2
    FEEDBACK = 3
    """Reactions and passing notices, which are dropped when the bot is busy."""


class Purpose(NamedTuple):
    """What a request is for, and on whose behalf. DMs count as one server, reminders as one."""

    name: str
    priority: Priority
    server_id: int | None = None
    channel_id: int | None = None
    """Only the log uses this."""


_UNNAMED = Purpose("Background work", Priority.CARD)
current_purpose: ContextVar[Purpose] = ContextVar("purpose", default=_UNNAMED)


@contextmanager
def for_purpose(purpose: Purpose) -> Iterator[None]:
    token = current_purpose.set(purpose)
    try:
        yield
    except Exception as error:
        # The error is logged further out, where this purpose is no longer the current one.
        vars(error).setdefault("purpose", purpose)
        raise
    finally:
        current_purpose.reset(token)


def purpose_of(error: BaseException) -> Purpose:
    """Return the purpose that was current where an error was raised."""
    purpose: Purpose = vars(error).get("purpose") or current_purpose.get()
    return purpose


class RequestGate:
    def __init__(self, fraction: float = 1) -> None:
        """`fraction` is this process's part of the whole bot's requests."""
        self._rate = REQUESTS_A_SECOND * fraction
        burst = max(1, BURST * fraction)
        self._limit = AsyncLimiter(burst, burst / self._rate)
        self._shares: TTLCache[object, AsyncLimiter] = TTLCache(SERVERS_REMEMBERED, 60)
        self._queues: dict[tuple[int | None, Priority], deque[asyncio.Future[None]]] = {}
        self._tasks = BackgroundTasks()

    @property
    def is_busy(self) -> bool:
        """Whether a second's worth of requests are waiting."""
        return sum(map(len, self._queues.values())) >= self._rate

    async def before_request(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if _COUNTED.match(request.url.path):
            await self.wait_for_turn(current_purpose.get())

    async def wait_for_turn(self, purpose: Purpose) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._queues.setdefault((purpose.server_id, purpose.priority), deque()).append(turn)
        if "admitting" not in self._tasks:
            self._tasks.start(self._admit_waiting(), "admitting")
        await turn

    async def _admit_waiting(self) -> None:
        while self._queues:
            await self._limit.acquire()
            key = min(
                self._queues, key=lambda each: (not self._share(*each).has_capacity(), each[1])
            )
            # A queue goes to the back after its turn, so servers of equal need take turns.
            queue = self._queues.pop(key)
            if not (turn := queue.popleft()).cancelled():
                turn.set_result(None)
            if queue:
                self._queues[key] = queue
            if (share := self._share(*key)).has_capacity():
                await share.acquire()

    def _share(self, server_id: int | None, priority: Priority) -> AsyncLimiter:
        # If reminders spent the share of DMs, boards in DMs would go behind every server.
        owner = "reminders" if server_id is None and priority is Priority.REMINDER else server_id
        if (share := self._shares.get(owner)) is None:
            share = self._shares[owner] = AsyncLimiter(SERVER_SHARE, 1)
        return share
