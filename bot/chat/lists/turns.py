"""Sharing slow work fairly between servers."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

P = ParamSpec("P")
T = TypeVar("T")


class ServerTurns:
    """Runs one job at a time in a thread. A server queues again for each of its jobs."""

    def __init__(self) -> None:
        self._thread = asyncio.Lock()
        self._servers: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, server_id: int | None, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        server = self._servers.setdefault(server_id, asyncio.Lock())
        async with server, self._thread:
            return await asyncio.to_thread(job, *args, **kwargs)
