"""Trying again after a passing failure, and giving up on a request that gets no answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

import aiohttp
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    stop_after_attempt,
    wait_exponential,
    wait_random,
)

from bot.chat.delivery.failures import describe_failure, is_passing_failure
from bot.chat.delivery.gate import current_purpose
from bot.services.clock import Clock, ClockIsWrong

T = TypeVar("T")

FIRST_WAIT, LONGEST_WAIT = 0.5, 4
ANSWER_WITHIN = 6
"""This is in seconds. It leaves out the wait for a turn, and for the end of a rate limit."""

_deadline: ContextVar[asyncio.Timeout | None] = ContextVar("deadline", default=None)

log = logging.getLogger(__name__)


async def with_retries(work: Callable[[], Awaitable[T]], clock: Clock, *, attempts: int) -> T:
    retrying = AsyncRetrying(
        retry=retry_if_exception(is_passing_failure),
        wait=wait_exponential(FIRST_WAIT, max=LONGEST_WAIT) + wait_random(0, FIRST_WAIT),
        stop=stop_after_attempt(attempts),
        sleep=clock.sleep,
        before_sleep=_log_first_failure,
        reraise=True,
    )

    async def attempt() -> T:
        return await work()

    return await retrying(attempt)


async def with_deadline(request: Callable[[], Awaitable[T]]) -> T:
    """Raise `TimeoutError` if Discord does not answer. The hooks below run the clock."""
    async with asyncio.timeout(None) as deadline:
        token = _deadline.set(deadline)
        try:
            return await request()
        finally:
            _deadline.reset(token)


async def start_deadline(_session: object, _context: object, _request: object) -> None:
    if (deadline := _deadline.get()) is not None:
        deadline.reschedule(asyncio.get_running_loop().time() + ANSWER_WITHIN)


async def pause_deadline(
    _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
) -> None:
    """Cancelling discord.py while it waits out a global rate limit would block it for good."""
    if (deadline := _deadline.get()) is not None and ended.response.status == 429:
        deadline.reschedule(None)


def _log_first_failure(state: RetryCallState) -> None:
    if state.attempt_number == 1 and state.outcome and (error := state.outcome.exception()):
        if isinstance(error, ClockIsWrong):
            return
        purpose = current_purpose.get()
        log.warning(
            "%s failed in server %s: %s. Trying again.",
            *(purpose.name, purpose.server_id, describe_failure(error)),
        )
