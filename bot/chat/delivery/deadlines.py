"""Giving up on a request that gets no answer. aiohttp alone would wait for five minutes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from contextvars import ContextVar
from types import SimpleNamespace
from typing import TypeVar

import aiohttp

T = TypeVar("T")

ANSWER_WITHIN = 6
"""This is in seconds. It leaves out the wait for a turn, and for the end of a rate limit."""

_deadline: ContextVar[asyncio.Timeout | None] = ContextVar("deadline", default=None)


def add_deadlines(hooks: aiohttp.TraceConfig) -> None:
    """Make every call to Discord's API raise `TimeoutError` if no answer begins in time."""
    hooks.on_request_start.append(_start)
    hooks.on_request_chunk_sent.append(_extend)
    hooks.on_request_end.append(_end)
    hooks.on_request_exception.append(_fail)


async def with_deadline(request: Callable[[], Awaitable[T]]) -> T:
    """Also cut short an answer that stalls half-way, and discord.py's long waits after a 5xx."""
    async with asyncio.timeout(None) as deadline:
        token = _deadline.set(deadline)
        try:
            return await request()
        finally:
            _deadline.reset(token)


async def _start(
    session: object, call: SimpleNamespace, request: aiohttp.TraceRequestStartParams
) -> None:
    call.exits, call.deadline = AsyncExitStack(), _deadline.get()
    if call.deadline is None and request.url.path.startswith("/api/"):
        call.deadline = await call.exits.enter_async_context(asyncio.timeout(None))
    await _extend(session, call, request)


async def _extend(_session: object, call: SimpleNamespace, _progress: object) -> None:
    """A large upload may take longer, for as long as it keeps moving."""
    if call.deadline is not None and not call.deadline.expired():
        call.deadline.reschedule(asyncio.get_running_loop().time() + ANSWER_WITHIN)


async def _end(
    _session: object, call: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
) -> None:
    deadline, call.deadline = call.deadline, None
    # Cancelling discord.py while it waits out a global rate limit would block it for good.
    if deadline is not None and not deadline.expired() and ended.response.status == 429:
        deadline.reschedule(None)
    await call.exits.aclose()


async def _fail(
    _session: object, call: SimpleNamespace, failed: aiohttp.TraceRequestExceptionParams
) -> None:
    """Leaving the timeout turns its cancellation into `TimeoutError`."""
    call.deadline, error = None, failed.exception
    await call.exits.__aexit__(type(error), error, error.__traceback__)
