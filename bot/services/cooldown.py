"""A limit on how often each player may ask for something costly.

It is kept in memory, which is safe because no rule of the game depends on it.
"""

from bot.services.errors import Busy


class Cooldown:
    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._times: dict[int, list[float]] = {}

    def take(self, player_id: int, now: float) -> None:
        since = now - self._seconds
        self._times = {who: times for who, times in self._times.items() if times[-1] > since}
        times = [at for at in self._times.get(player_id, ()) if at > since]
        if len(times) >= self._most:
            raise Busy(
                f"The limit is {self._most} {self._what} in {self._seconds} seconds. "
                f"Try again <t:{times[0] + self._seconds:.0f}:R>."
            )
        self._times[player_id] = [*times, now]
