"""The limit on messages in one channel, with the headers that Discord reports it in."""

import time

from tests.loopback.limits import Refusal

MESSAGES, SECONDS = 5, 5.0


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
