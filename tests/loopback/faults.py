"""Failures and delays for tests. A pattern is a glob, such as "POST /channels/*/messages"."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from tests.loopback.limits import Refusal


@dataclass
class Fault:
    pattern: str
    times: float  # How many more calls it affects, or math.inf for all of them.
    seconds: float = 0
    refusal: Refusal | None = None
    applied: bool = False
    gate: asyncio.Event | None = None
    strikes: Callable[[], bool] = lambda: True  # Whether it affects this matching call.

    def release(self):
        self.gate.set()

    def end(self):
        """Affect no more calls. Those that are being held stay so."""
        self.times = 0


class Faults:
    def __init__(self):
        self._faults = []
        self._repeats = 0

    def fail(
        self, pattern, status, code=0, *, times=1, retry_after=0.01, applied=False, is_global=False
    ):
        """Fail the next matching calls. With `applied`, each still takes effect."""
        extra = {"retry_after": retry_after, "global": is_global} if status == 429 else {}
        refusal = Refusal(code, "(injected)", status=status, **extra)
        return self._add(Fault(pattern, times, refusal=refusal, applied=applied))

    def delay(self, pattern, seconds, *, times=1):
        """Delay the next matching calls before they take effect."""
        return self._add(Fault(pattern, times, seconds=seconds))

    def hold(self, pattern, *, times=1, applied=False):
        """Block the next matching call until the test calls `release()` on the result.

        With `applied`, the call takes effect at once, and only its answer waits.
        """
        return self._add(Fault(pattern, times, applied=applied, gate=asyncio.Event()))

    def deliver_twice(self, *, times=1):
        """Send each of the next interactions down the gateway twice."""
        self._repeats += times

    def clear(self):
        self._faults.clear()
        self._repeats = 0

    def strike(self, route):
        """Use up the first fault that matches this call, if there is one."""
        for fault in self._faults:
            if fault.times > 0 and fnmatchcase(route, fault.pattern) and fault.strikes():
                fault.times -= 1
                return fault
        return None

    def deliveries(self):
        if not self._repeats:
            return 1
        self._repeats -= 1
        return 2

    def _add(self, fault):
        self._faults = [*(older for older in self._faults if older.times > 0), fault]
        return fault
