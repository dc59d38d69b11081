"""Trying again after a passing failure."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    stop_after_attempt,
    wait_exponential,
    wait_random,
)

from bot.chat.delivery.failures import is_passing_failure, log_failure
from bot.chat.delivery.gate import current_purpose
from bot.services.clock import Clock

T = TypeVar("T")

FIRST_WAIT, LONGEST_WAIT = 0.5, 4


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


def _log_first_failure(state: RetryCallState) -> None:
    if state.attempt_number == 1 and state.outcome and (error := state.outcome.exception()):
        log_failure(f"{current_purpose.get().name} (first try)", error)
