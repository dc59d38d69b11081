"""A limit on how often each player may ask for something costly.

It is kept in memory, which is safe because no rule of the game depends on it.
"""

import time

from bot.game.messages import Moment
from bot.services.errors import Busy


class Cooldown:
    def __init__(self, most: int, seconds: int, refusal: str) -> None:
        """`refusal` is a template marked with `N_`. It is given `most`, `seconds` and `when`."""
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._times: dict[int, list[float]] = {}

    def take(self, player_id: int, now: float) -> None:
        """Count one request, or refuse it. `now` is used only to tell the player when to retry."""
        # The monotonic clock is not affected when someone sets the machine's date or time.
        asked_at = time.monotonic()
        since = asked_at - self._seconds
        self._times = {who: times for who, times in self._times.items() if times[-1] > since}
        times = [at for at in self._times.get(player_id, ()) if at > since]
        if len(times) >= self._most:
            when = Moment(now + times[0] - since)
            raise Busy(self._refusal, most=self._most, seconds=self._seconds, when=when)
        self._times[player_id] = [*times, asked_at]
