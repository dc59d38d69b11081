"""The limits on one channel and on the whole bot, with the headers that report them."""

import time
from collections import deque

from tests.loopback.limits import Refusal

MESSAGES, SECONDS = 5, 5.0
REQUESTS_A_SECOND = 50


class RequestLimit:
    """Allows 50 requests in any one second, which is the strictest reading of Discord's limit."""

    def __init__(self):
        self._times = deque(maxlen=REQUESTS_A_SECOND)

    def spend(self, headers):
        now = time.monotonic()
        if len(self._times) == REQUESTS_A_SECOND and (wait := self._times[0] + 1 - now) > 0:
            headers |= {
                "Retry-After": "1",
                "X-RateLimit-Global": "true",
                "X-RateLimit-Scope": "global",
            }
            details = {"retry_after": wait, "global": True}
            raise Refusal(0, "You are being rate limited.", status=429, **details)
        self._times.append(now)


class MessageLimit:
    """Allows 5 messages in 5 seconds. The count starts with the first message after a reset."""

    def __init__(self):
        self._left = MESSAGES
        self._resets_at = 0.0

    def spend(self, headers):
        """Count one message or refuse it. Either way, describe the limit in `headers`."""
        now = time.monotonic()
        if now >= self._resets_at:
            self._left, self._resets_at = MESSAGES, now + SECONDS
        allowed, wait = self._left > 0, self._resets_at - now
        self._left -= allowed
        headers |= {
            "X-RateLimit-Bucket": "channel-messages",
            "X-RateLimit-Limit": str(MESSAGES),
            "X-RateLimit-Remaining": str(self._left),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if not allowed:
            headers |= {"Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": "user"}
            details = {"retry_after": wait, "global": False}
            raise Refusal(0, "You are being rate limited.", status=429, **details)
