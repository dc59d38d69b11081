"""Leaving a channel alone for a while after Discord has refused the bot there."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat.delivery.permissions import Ability

FIRST_PAUSE, LONGEST_PAUSE = 5, 3600
"""These are in seconds. Each further refusal doubles the pause."""
MAX_PAUSES = 10_000


class _Pause(NamedTuple):
    since: float
    seconds: float


class Pauses:
    def __init__(self, now: Callable[[], float], most: int = MAX_PAUSES) -> None:
        self._now = now
        self._pauses: LRUCache[tuple[int, Ability], _Pause] = LRUCache(most)

    def seconds_left(self, target_id: int, ability: Ability) -> float:
        pause = self._pauses.get((target_id, ability))
        if pause is None or not 0 <= (passed := self._now() - pause.since) < pause.seconds:
            return 0
        return pause.seconds - passed

    def begin(self, target_id: int, ability: Ability, seconds: float | None = None) -> float:
        """Return how long the pause lasts. Refusals that arrive together count as one."""
        if not self.seconds_left(target_id, ability):
            last = self._pauses.get((target_id, ability))
            doubled = min(2 * last.seconds, LONGEST_PAUSE) if last else FIRST_PAUSE
            self._pauses[target_id, ability] = _Pause(self._now(), seconds or doubled)
        return self.seconds_left(target_id, ability)

    def end(self, target_id: int, ability: Ability) -> None:
        self._pauses.pop((target_id, ability), None)

    def end_in(self, channel_ids: Collection[int]) -> None:
        for key in [each for each in self._pauses if each[0] in channel_ids]:
            del self._pauses[key]
