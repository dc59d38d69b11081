"""A limit on how often each player may ask for something costly. It guards no rule of the game."""

from bot.services.errors import Busy


class Cooldown:
    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._asks: dict[int, list[float]] = {}

    def take(self, player_id: int, now: float) -> None:
        since = now - self._seconds
        self._asks = {who: asks for who, asks in self._asks.items() if asks[-1] > since}
        asks = [at for at in self._asks.get(player_id, ()) if at > since]
        if len(asks) >= self._most:
            raise Busy(
                f"The limit is {self._most} {self._what} in {self._seconds} seconds. "
                f"Try again <t:{asks[0] + self._seconds:.0f}:R>."
            )
        self._asks[player_id] = [*asks, now]
