"""A limit on how often each player may ask for something costly.

It is kept in memory, which is safe because no rule of the game depends on it.
"""

import time

from bot.game.messages import Moment, Plural
from bot.services.errors import Busy


class Cooldown:
    def __init__(self, limit: Plural, seconds: int) -> None:
        """`limit` is the refusal, whose count is the most allowed. It gets `period` and `when`."""
        self._limit, self._seconds = limit, seconds
        self._times: dict[int, list[float]] = {}

    def take(self, player_id: int, now: float) -> None:
        """Count one request, or refuse it. `now` is used only to tell the player when to retry."""
        # The monotonic clock is not affected when someone sets the machine's date or time.
        asked_at = time.monotonic()
        since = asked_at - self._seconds
        self._times = {who: times for who, times in self._times.items() if times[-1] > since}
        times = [at for at in self._times.get(player_id, ()) if at > since]
        if len(times) >= self._limit.count:
            when = Moment(now + times[0] - since)
            # Translators: This stands for {period} in "The limit is 5 exports in {period}."
            period = Plural("{count} second", "{count} seconds", self._seconds)
            limit = self._limit
            raise Busy(Plural(limit.one, limit.many, limit.count, period=period, when=when))
        self._times[player_id] = [*times, asked_at]
