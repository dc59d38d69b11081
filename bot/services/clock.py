"""The bot's source of time, and the check that it is right. The demo and tests give it another."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.storage.errors import DatabaseUnavailable

MAX_SKEW = 300
"""A clock that is out by more seconds than this is wrong."""


class ClockIsWrong(DatabaseUnavailable):
    """No use case runs while the clock is wrong. Callers wait for that to pass, as in an outage."""


@dataclass
class Clock:
    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    """Wait for some seconds, as background work does between its runs."""
    _true_time_at_zero: float | None = field(default=None, init=False)
    """The true time when the monotonic clock read zero. Setting the date does not move that one."""

    def note_true_time(self, moment: datetime) -> None:
        """Remember the time that a trusted source, such as Discord, has just given."""
        self._true_time_at_zero = moment.timestamp() - time.monotonic()

    def skew(self) -> float | None:
        """Return the seconds by which `now` is ahead, or None until the true time is known."""
        if self._true_time_at_zero is None:
            return None
        return self.now().timestamp() - (self._true_time_at_zero + time.monotonic())

    def is_wrong(self) -> bool:
        return abs(self.skew() or 0) > MAX_SKEW
