"""Trying again after a passing failure."""

import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.delivery.failures import is_passing_failure, log_failure
from bot.chat.delivery.gate import current_purpose
from bot.services.clock import Clock

T = TypeVar("T")

FIRST_WAIT, LONGEST_WAIT = 0.5, 4


async def with_retries(work: Callable[[], Awaitable[T]], clock: Clock, *, attempts: int) -> T:
    """Each wait is twice the last, with a random part so that many jobs do not retry at once."""
    for failures in range(attempts - 1):
        try:
            return await work()
        except Exception as error:
            if not is_passing_failure(error):
                raise
            if not failures:
                log_failure(f"{current_purpose.get().name} (first try)", error)
        wait = min(FIRST_WAIT * 2**failures, LONGEST_WAIT)
        await clock.sleep(wait + random.uniform(0, FIRST_WAIT))
    return await work()
